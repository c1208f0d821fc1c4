package redact

import (
	"regexp"
	"strings"
	"taskreplay/tracker/internal/text"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// An ownWord is a word or phrase that the user wants hidden, however it is spelt
// in a name: in any letter case, with any separators, and with or without accents.
type ownWord struct {
	pattern *regexp.Regexp
	hint    string // in every match, in lower case
	// short is set if it can be part of another word by chance.
	short bool
}

const (
	separators = `(?:[\s_.,+/&'’-]|%20)`
	longWord   = 6 // letters
)

func ownWords(words []string) (all []*ownWord) {
	for _, w := range words {
		if w = strings.TrimSpace(norm.NFC.String(strings.ToValidUTF8(w, ""))); w != "" {
			all = append(all, newOwnWord([]rune(w)))
		}
	}
	return all
}

func newOwnWord(runes []rune) *ownWord {
	var pattern strings.Builder
	w, letters := &ownWord{}, 0
	for i, c := range runes {
		before, after := runes[max(0, i-1)], runes[min(len(runes)-1, i+1)]
		switch literal := regexp.QuoteMeta(string(c)); {
		case unicode.IsLetter(c) || unicode.IsDigit(c):
			if unicode.IsLower(before) && unicode.IsUpper(c) {
				pattern.WriteString(separators + "*")
			} else if letters == i && len(w.hint) == i && c <= unicode.MaxASCII {
				w.hint += string(unicode.ToLower(c))
			}
			if parts := norm.NFD.String(string(c)); parts != string(c) {
				literal = "(?:" + literal + "|" + strings.TrimRightFunc(parts, unicode.IsMark) + ")"
			}
			pattern.WriteString(literal + `\pM*`)
			letters++
		case !isSeparator().MatchString(string(c)) || letters == 0:
			pattern.WriteString(literal)
		case i == len(runes)-1:
			pattern.WriteString(literal + "?")
		case unicode.IsDigit(before) && unicode.IsDigit(after):
			pattern.WriteString(separators + "+")
		default:
			pattern.WriteString(separators + "*")
		}
	}
	w.pattern, w.short = regexp.MustCompile("(?i)"+pattern.String()), letters < longWord
	return w
}

var isSeparator = text.Pattern(separators)

func (w *ownWord) find(s string, matches []match) []match {
	if !strings.Contains(lowerASCII(s), w.hint) {
		return matches
	}
	for _, at := range w.pattern.FindAllStringIndex(s, -1) {
		if !w.short || (!splitsWord(s, at[0]) || atEdge(s, at[0]) && s[at[0]-1] <= unicode.MaxASCII) && !splitsWord(s, at[1]) {
			matches = append(matches, match{at[0], at[1], word})
		}
	}
	return matches
}

// splitsWord reports whether an offset is inside a word, where a capital in a name begins a new one.
func splitsWord(s string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	after, size := utf8.DecodeRuneInString(s[at:])
	next, _ := utf8.DecodeRuneInString(s[at+size:])
	if unicode.IsUpper(after) {
		return unicode.IsUpper(before) && !unicode.IsLower(next)
	}
	return unicode.IsLower(after) && (unicode.IsLower(before) || unicode.IsUpper(before))
}
