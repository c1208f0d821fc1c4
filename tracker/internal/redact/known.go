package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"taskreplay/tracker/internal/text"
)

// Known holds the passwords and names that a pattern has found in one text, so
// that they are also hidden where they stand bare. The zero value knows none.
type Known struct {
	finder text.Finder[knownValue]
	// inStep has, for each step, the kinds of the values that are too plain to be hidden everywhere.
	inStep map[int]map[string]string
}

type knownValue struct {
	kind string
	lead int // bytes that only introduce it, as "password: " does
}

// longestKnown bounds the lengths that are tried at one place in a text.
const longestKnown = 300

// Learner returns a Redactor that hides nothing, and takes note of what the patterns find.
func (k *Known) Learner() *Redactor { return &Redactor{known: k, learns: true} }

func (k *Known) learn(s string, from Source) {
	for _, m := range findPatterns(s, from) {
		value := s[m.start:m.end]
		switch {
		case m.kind == key:
			k.learnKey(value)
			continue
		case len(value) > longestKnown || len(value) < 3 || m.kind == email:
			continue
		case m.kind == user:
			k.learnUser(value)
			continue
		case isDistinctive(value):
			k.finder.Add(strings.Clone(value), knownValue{kind: m.kind})
		default:
			// A title has a command's lines run together, which leaves only the name to tell.
			if lead := leadOf().FindString(s[max(0, m.start-40):m.start]); lead != "" {
				k.finder.Add(lead+value, knownValue{m.kind, len(lead)})
			}
		}
		if from.Step > 0 {
			k.learnInStep(value, m.kind, from.Step)
		}
	}
}

var keyLine = text.Pattern(`(?:\\[nr])?([A-Za-z0-9+/]{16,}=*)`)

// learnKey notes each line of a private key, since a hunk or a search can show some without its markers.
func (k *Known) learnKey(whole string) {
	for _, found := range keyLine().FindAllStringSubmatch(whole, -1) {
		if line := found[1]; len(line) <= longestKnown && noise(line) >= odd {
			k.finder.Add(strings.Clone(line), knownValue{kind: key})
		}
	}
}

var (
	// markdownMarks are dropped from excerpts.
	markdownMarks = strings.NewReplacer("**", "", "`", "")
	// excerptBreak is where an excerpt can end or begin.
	excerptBreak = text.Pattern(`[.!?;] |\n| — `)
)

// learnInStep notes the forms that a value can take in an excerpt of its step.
func (k *Known) learnInStep(value, kind string, step int) {
	for _, part := range excerptBreak().Split(value, -1) {
		for _, form := range []string{text.Line(part), text.Line(markdownMarks.Replace(part))} {
			if form = strings.Trim(form, ";:|*"); len(form) < 3 {
				continue
			}
			if k.inStep == nil {
				k.inStep = map[int]map[string]string{}
			}
			if k.inStep[step] == nil {
				k.inStep[step] = map[string]string{}
			}
			if k.finder.Value(form) != (knownValue{kind: kind}) {
				k.inStep[step][strings.Clone(form)] = kind
			}
		}
	}
}

func (k *Known) findFromStep(s string, step int) (matches []match) {
	var forms text.Finder[string]
	for form, kind := range k.inStep[step] {
		forms.Add(form, kind)
	}
	forms.Each(s, func(start, end int, kind string) {
		if !splitsWord(s, start) && !splitsWord(s, end) {
			matches = append(matches, match{start, end, kind})
		}
	})
	return matches
}

var (
	leadOf          = text.Pattern(`\w+["']?: ?$`)
	notAlphanumeric = text.Pattern(`[^A-Za-z0-9]`)
	plainWords      = text.Pattern(`^(?:\pL?\p{Ll}+|\p{Lu}+|\d+|\pL+(?:[_./]\pL+)+|\pL?\p{Ll}+(?:\p{Lu}\p{Ll}+)+)$`)
)

// isDistinctive reports whether a value is unlikely to occur by chance.
func isDistinctive(value string) bool {
	plain := plainWords().MatchString(value) && noise(value) < doubtful
	long := len(value) >= 8 || len(value) >= 6 && strings.ContainsAny(value, "0123456789")
	return long && !plain && !isStandIn().MatchString(value)
}

// accounts are home directory names that are no person's, and are common as words.
var accounts = strings.Fields(`admin administrator agent agents build builder claude codespace coder default deploy
	developer docker example guest hidden index jenkins local node owner postgres project projects public python
	runner runneradmin sandbox server service shared tester ubuntu users username vagrant vscode worker workspace`)

// learnUser notes a name whole, as a project's folder spells it, and by its words.
func (k *Known) learnUser(name string) {
	name = strings.NewReplacer(`\ `, " ", "%20", " ").Replace(name)
	for _, form := range append(strings.Fields(name), name, notAlphanumeric().ReplaceAllString(name, "-")) {
		if len(form) >= 5 && strings.Trim(form, "-") == form && !slices.Contains(accounts, strings.ToLower(form)) {
			k.finder.Add(strings.Clone(form), knownValue{kind: user})
		}
	}
}

func (k *Known) find(s string, matches []match) []match {
	k.finder.Each(s, func(start, end int, v knownValue) {
		after, _ := utf8.DecodeRuneInString(s[end:])
		before, _ := utf8.DecodeLastRuneInString(s[:start])
		followsLetter := unicode.IsLetter(before) && (!atEdge(s, start) || before > unicode.MaxASCII)
		inWord := unicode.IsLetter(after) || followsLetter
		if !inWord || v.kind != user {
			matches = append(matches, match{start + v.lead, end, v.kind})
		}
	})
	return matches
}
