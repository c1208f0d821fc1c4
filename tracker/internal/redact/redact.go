// Package redact finds secrets and personal details in text and puts a
// placeholder where each stood. Patterns cannot catch everything.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
// that a password or name known from one place is also hidden where it stands bare.
func (r *Redactor) All(visit func(change func(string) string)) {
	visit(r.Text)
	var known []string
	for value, h := range r.hidden {
		if distinctive(h.Kind, value) {
			known = append(known, value)
		}
	}
	slices.SortFunc(known, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	if known = known[:min(len(known), mostKnown)]; len(known) > 0 {
		visit(func(s string) string { return r.repeats(s, known) })
	}
}

// mostKnown bounds the second visit, which looks for each value in each text.
const mostKnown = 500

// accounts are home directory names that are no person's, and are common as words.
var accounts = strings.Fields(`admin administrator agent agents build builder claude codespace coder default deploy developer
	docker example guest hidden index jenkins local node owner postgres project projects public python runner runneradmin sandbox
	server service shared tester ubuntu users username vagrant vscode worker workspace`)

// distinctive reports whether a value is unlikely to occur by chance.
func distinctive(kind, value string) bool {
	if kind == user {
		return len(value) >= 5 && !slices.Contains(accounts, strings.ToLower(value))
	}
	mixed := strings.ContainsAny(value, "0123456789") && strings.Trim(value, "0123456789") != ""
	return (kind == secret || kind == password) && len(value) >= 8 && mixed
}

func (r *Redactor) repeats(s string, known []string) string {
	for _, value := range known {
		if r.hidden[value].Kind == user {
			s = withoutDashedRest(s, value)
		}
		if !strings.Contains(s, value) {
			continue
		}
		h, parts := r.hidden[value], strings.Split(s, value)
		var out strings.Builder
		for i, part := range parts[:len(parts)-1] {
			before, _ := utf8.DecodeLastRuneInString(part)
			after, _ := utf8.DecodeRuneInString(parts[i+1])
			if out.WriteString(part); h.Kind == user && (unicode.IsLetter(before) || unicode.IsLetter(after)) {
				out.WriteString(value) // part of a longer word
			} else {
				out.WriteString(placeholder(h.Kind))
				h.Count++
			}
		}
		s = out.String() + parts[len(parts)-1]
	}
	return s
}

var notAlphanumeric = lazy(`[^A-Za-z0-9]`)

// withoutDashedRest finishes the hiding of a name such as ada.king in a project's
// folder. It stands there as ada-king, where no pattern can tell its end.
func withoutDashedRest(s, name string) string {
	begun := "-" + placeholder(user)
	if !strings.Contains(s, begun) {
		return s
	}
	_, rest, _ := strings.Cut(notAlphanumeric().ReplaceAllString(name, "-"), "-")
	if rest == "" {
		return s
	}
	return strings.ReplaceAll(s, begun+"-"+rest, begun)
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
				next, _, _ := strings.Cut(s[start+len(line):], "\n")
				matches = rule.search(s[start:start+len(line)+len(next)], start, matches)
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
		if r.keep == nil || !r.keep(s[max(0, start-80):start], s[start:end]) {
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
