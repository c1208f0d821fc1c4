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
type Known struct{ finder text.Finder[knownValue] }

type knownValue struct {
	kind string
	lead int // bytes that only introduce it, as "password: " does
}

// longestKnown bounds the lengths that are tried at one place in a text.
const longestKnown = 300

// Learn takes note of what the patterns find in s.
func (k *Known) Learn(s string) {
	s = text.Clean(s)
	for _, m := range findPatterns(s) {
		switch value := s[m.start:m.end]; {
		case len(value) > longestKnown || len(value) < 3 || m.kind == email || m.kind == key:
		case m.kind == user:
			k.learnUser(value)
		case isDistinctive(value):
			k.finder.Add(strings.Clone(value), knownValue{kind: m.kind})
		default:
			// A title has a command's lines run together, which leaves only the name to tell.
			if lead := leadOf().FindString(s[max(0, m.start-40):m.start]); lead != "" {
				k.finder.Add(lead+value, knownValue{m.kind, len(lead)})
			}
		}
	}
}

// LearnNamed is Learn for the value of a field.
func (k *Known) LearnNamed(name, value string) {
	line, _ := assigned(name, value)
	k.Learn(line)
}

// LearnDiff is Learn for unified hunks.
func (k *Known) LearnDiff(diff string) {
	code, _ := withoutSigns(diff)
	k.Learn(code)
}

var (
	leadOf          = text.Pattern(`\w+["']?: ?$`)
	notAlphanumeric = text.Pattern(`[^A-Za-z0-9]`)
	plainWords      = text.Pattern(`^(?:\pL?\p{Ll}+|\p{Lu}+|\d+|\pL+(?:[_./]\pL+)+|\pL?\p{Ll}+(?:\p{Lu}\p{Ll}+)+)$`)
)

// isDistinctive reports whether a value is unlikely to occur by chance.
func isDistinctive(value string) bool {
	return len(value) >= 6 && !plainWords().MatchString(value) && (len(value) >= 8 || strings.ContainsAny(value, "0123456789")) && !isStandIn().MatchString(value)
}

// accounts are home directory names that are no person's, and are common as words.
var accounts = strings.Fields(`admin administrator agent agents build builder claude codespace coder default deploy developer
	docker example guest hidden index jenkins local node owner postgres project projects public python runner runneradmin sandbox
	server service shared tester ubuntu users username vagrant vscode worker workspace`)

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
		inWord := unicode.IsLetter(after) || unicode.IsLetter(before) && !atEdge(s, start) || unicode.IsLetter(before) && before > unicode.MaxASCII
		if !inWord || v.kind != user {
			matches = append(matches, match{start + v.lead, end, v.kind})
		}
	})
	return matches
}
