// Package redact finds secrets and personal details in text and puts a
// placeholder where each stood. Patterns cannot catch everything.
//
// The patterns, the known values and the user's words are all looked for in the
// original text, and all that any of them finds is hidden. So none can spoil
// another's match.
package redact

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/text"
)

// The kinds of hidden text. Each is also the word in its placeholder.
const (
	token    = "token"
	key      = "private key"
	password = "password"
	secret   = "secret"
	email    = "e-mail"
	user     = "user"
	word     = "word"
)

// Hidden is one distinct value that was hidden.
type Hidden struct {
	Kind  string `json:"kind"`
	Hint  string `json:"hint"` // enough for its owner to know it, and too little to use it
	Count int    `json:"count"`
}

// A Redactor hides text and keeps count.
type Redactor struct {
	known  *Known
	learns bool // it only adds to known
	from   Source
	words  []*ownWord
	hidden map[string]*Hidden
	paths  map[string]string // as hidden, by the original
	taken  map[string]int    // how many paths read the same when hidden
}

// New returns a Redactor for some words and, unless known is nil, for the
// built-in patterns and the known values.
func New(known *Known, words []string) *Redactor {
	return &Redactor{
		known: known, words: ownWords(words),
		hidden: map[string]*Hidden{}, paths: map[string]string{}, taken: map[string]int{},
	}
}

// From returns the same Redactor for texts of one source.
func (r *Redactor) From(source Source) *Redactor {
	same := *r
	same.from = source
	return &same
}

type match struct {
	start, end int
	kind       string
}

// find returns what to hide in s from an offset on, in order and without overlaps. It adds to all.
func (r *Redactor) find(s string, from int, all ...match) (merged []match) {
	if r.learns {
		r.known.learn(s, r.from)
		return nil
	}
	if r.known != nil {
		all = r.known.find(s, append(all, findPatterns(s, r.from)...))
	}
	for _, w := range r.words {
		all = w.find(s, all)
	}
	slices.SortStableFunc(all, func(a, b match) int { return a.start - b.start })
	for _, m := range all {
		if m.start = max(m.start, from); m.start >= m.end {
			continue
		}
		if last := len(merged) - 1; last >= 0 && m.start < merged[last].end {
			merged[last].end = max(merged[last].end, m.end)
		} else {
			merged = append(merged, m)
		}
	}
	return merged
}

// replace puts a placeholder at each match. With lines, it keeps the number of lines.
func (r *Redactor) replace(s string, matches []match, lines bool) string {
	var out strings.Builder
	done := 0
	for _, m := range matches {
		placeholder := "[hidden " + m.kind + "]"
		r.count(m.kind, s[m.start:m.end])
		out.WriteString(s[done:m.start])
		if out.WriteString(placeholder); lines {
			out.WriteString(strings.Repeat("\n"+placeholder, strings.Count(s[m.start:m.end], "\n")))
		}
		done = m.end
	}
	return out.String() + s[done:]
}

// Text returns s with what it finds hidden.
func (r *Redactor) Text(s string) string {
	if r.known == nil && r.words == nil {
		return s
	}
	// Views drop terminal escapes, which joins the halves of a secret that one splits.
	clean := text.Clean(s)
	if matches := r.find(clean, 0); matches != nil {
		return r.replace(clean, matches, false)
	}
	return s
}

// Excerpt is Text for words that were taken out of the source's step. They may have lost the marks or the lines that
// gave a secret away, so whatever is hidden in that step is hidden in them, even a plain word.
func (r *Redactor) Excerpt(s string) string {
	if r.known == nil || r.known.inStep[r.from.Step] == nil {
		return r.Text(s)
	}
	clean := text.Clean(s)
	if matches := r.find(clean, 0, r.known.findFromStep(clean, r.from.Step)...); matches != nil {
		return r.replace(clean, matches, false)
	}
	return s
}

// Named is Text for the value of a field, whose name, such as "password", can mark it as a secret.
func (r *Redactor) Named(name, value string) string {
	line, from := assigned(name, value)
	if from == 0 {
		return r.Text(value)
	}
	matches := r.find(line, from)
	if matches == nil {
		return value
	}
	last := &matches[len(matches)-1]
	if last.end = min(last.end, len(line)-1); last.start >= last.end {
		matches = matches[:len(matches)-1]
	}
	return r.replace(line[:len(line)-1], matches, false)[from:]
}

// assigned writes a field as the patterns know one, and says where its value begins, or 0 if it has several lines.
func assigned(name, value string) (line string, from int) {
	if value = text.Clean(value); value == "" || strings.Contains(value, "\n") {
		return value, 0
	}
	quote := "'"
	if strings.Contains(value, quote) {
		quote = "`"
	}
	head := text.Line(name) + ": " + quote
	return head + value + quote, len(head)
}

// Diff is Text for unified hunks. Every line stays, with its sign.
func (r *Redactor) Diff(diff string) string {
	code, signs := withoutSigns(diff)
	matches := r.find(code, 0)
	if matches == nil {
		return diff
	}
	lines := strings.Split(r.replace(code, matches, true), "\n")
	for i, sign := range signs {
		if strings.HasPrefix(sign, "@@") {
			lines[i] = sign
		} else {
			lines[i] = sign + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

var hunkHeader = text.Pattern(`^@@(?:$| -[\d,]+ \+[\d,]+ @@$)`)

// withoutSigns returns a diff's lines as the file has them, and what stood before each.
func withoutSigns(diff string) (code string, signs []string) {
	lines := strings.Split(text.Clean(diff), "\n")
	for i, line := range lines {
		n := 0
		if strings.HasPrefix(line, "@@") && hunkHeader().MatchString(line) {
			n = len(line)
		} else if line != "" && strings.ContainsAny(line[:1], " +-") {
			n = 1
		}
		signs, lines[i] = append(signs, line[:n]), line[n:]
	}
	return strings.Join(lines, "\n"), signs
}

// Path is Text for the name of a file. Two files never get the same one.
func (r *Redactor) Path(name string) string {
	hidden := r.Text(name)
	if hidden == name {
		return name
	}
	if r.paths[name] == "" {
		if r.taken[hidden]++; r.taken[hidden] > 1 {
			end := strings.LastIndex(hidden, "]")
			hidden = hidden[:end] + " " + strconv.Itoa(r.taken[hidden]) + hidden[end:]
		}
		r.paths[name] = hidden
	}
	return r.paths[name]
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

// Unmatched lists the user's words that nothing has matched so far.
func (r *Redactor) Unmatched() (words []string) {
	for _, w := range r.words {
		if !w.matched {
			words = append(words, w.text)
		}
	}
	return words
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
