// Package redact finds secrets and personal details in text and puts a
// placeholder where each stood. Patterns cannot catch everything.
package redact

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// Hidden is one distinct value that was hidden.
type Hidden struct {
	Kind  string `json:"kind"`
	Hint  string `json:"hint"` // enough for its owner to know it, and too little to use it
	Count int    `json:"count"`
}

// A Redactor hides text and keeps count.
type Redactor struct {
	patterns bool
	words    *regexp.Regexp
	hidden   map[string]*Hidden
	known    *strings.Replacer
}

// New returns a Redactor for some words, in any letter case, and optionally the
// built-in patterns.
func New(patterns bool, words []string) *Redactor {
	r := &Redactor{patterns: patterns, hidden: map[string]*Hidden{}}
	var choices []string
	for _, w := range words {
		if parts := strings.Fields(regexp.QuoteMeta(strings.ToValidUTF8(w, ""))); len(parts) > 0 {
			choices = append(choices, strings.Join(parts, `\s+`))
		}
	}
	if choices != nil {
		r.words = regexp.MustCompile(`(?i)(` + strings.Join(choices, "|") + `)`)
		r.words.Longest()
	}
	return r
}

// All hides what it finds in every text that visit yields. It visits twice, so
// that a password known from one place is also hidden where it stands bare.
func (r *Redactor) All(visit func(change func(string) string)) {
	visit(r.Text)
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, value := range slices.SortedFunc(maps.Keys(r.hidden), longestFirst) {
		if kind := r.hidden[value].Kind; (kind == secret || kind == password) && distinctive(value) {
			pairs = append(pairs, value, placeholder(kind))
		}
	}
	if pairs != nil {
		r.known = strings.NewReplacer(pairs...)
		visit(r.repeats)
	}
}

// distinctive reports whether a value is unlikely to occur by chance.
func distinctive(value string) bool {
	return len(value) >= 8 && strings.ContainsAny(value, "0123456789") && strings.Trim(value, "0123456789") != ""
}

func (r *Redactor) repeats(s string) string {
	changed := r.known.Replace(s)
	if changed != s {
		for value, h := range r.hidden {
			if (h.Kind == secret || h.Kind == password) && distinctive(value) {
				h.Count += strings.Count(s, value)
			}
		}
	}
	return changed
}

type match struct {
	start, end int
	kind       string
}

// Text returns s with what it finds hidden.
func (r *Redactor) Text(s string) string {
	// Views drop terminal escapes, which joins the halves of a secret that one splits.
	clean := text.Clean(s)
	matches := r.find(clean)
	if matches == nil {
		return s
	}
	slices.SortStableFunc(matches, func(a, b match) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for i := 0; i < len(matches); {
		m := matches[i]
		for i++; i < len(matches) && matches[i].start < m.end; i++ {
			m.end = max(m.end, matches[i].end)
		}
		r.count(m.kind, clean[m.start:m.end])
		out.WriteString(clean[done:m.start])
		out.WriteString(placeholder(m.kind))
		done = m.end
	}
	out.WriteString(clean[done:])
	return out.String()
}

func placeholder(kind string) string { return "[hidden " + kind + "]" }

func (r *Redactor) find(s string) (matches []match) {
	if r.words != nil {
		matches = (&rule{kind: word, pattern: r.words}).search(s, 0, matches)
	}
	if !r.patterns {
		return matches
	}
	if strings.Contains(s, "PRIVATE KEY") {
		matches = (&rule{kind: key, pattern: privateKey()}).search(s, 0, matches)
	}
	lower := lowerASCII(s)
	for _, rule := range rules() {
		if !rule.hinted(lower) {
			continue
		}
		start := 0
		for line := range strings.Lines(lower) {
			if rule.hinted(line) {
				matches = rule.search(s[start:start+len(line)], start, matches)
			}
			start += len(line)
		}
	}
	return matches
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

func (r *rule) hinted(lower string) bool {
	return slices.ContainsFunc(r.hints, func(hint string) bool { return strings.Contains(lower, hint) })
}

func (r *rule) search(s string, offset int, matches []match) []match {
	for _, at := range r.pattern.FindAllStringSubmatchIndex(s, -1) {
		group := 2
		for at[group] < 0 {
			group += 2
		}
		start, end := at[group], at[group+1]
		if r.keep == nil || !r.keep(s[at[0]:at[1]], s[start:end]) {
			matches = append(matches, match{offset + start, offset + end, r.kind})
		}
	}
	return matches
}

func (r *Redactor) count(kind, value string) {
	h := r.hidden[value]
	if h == nil {
		shown := min(len(value)/4, 6) + 1
		if kind == word || kind == user || kind == email {
			shown = 60
		}
		h = &Hidden{Kind: kind, Hint: text.Clip(text.Line(value), shown)}
		r.hidden[strings.Clone(value)] = h
	}
	h.Count++
}

// Hidden lists what has been hidden so far, by kind.
func (r *Redactor) Hidden() []Hidden {
	list := make([]Hidden, 0, len(r.hidden))
	for _, h := range r.hidden {
		list = append(list, *h)
	}
	slices.SortFunc(list, func(a, b Hidden) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), b.Count-a.Count, strings.Compare(a.Hint, b.Hint))
	})
	return list
}
