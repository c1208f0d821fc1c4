package redact

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"taskreplay/tracker/internal/text"
)

// An ownWord is a word or phrase that the user wants hidden, however it is spelt
// in a name: in any letter case, with any separators, and with or without accents.
type ownWord struct {
	text    string // as it was given
	matched bool
	pattern *regexp.Regexp
	hint    string // in every match, in lower case and without accents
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
	w, letters := &ownWord{text: string(runes)}, 0
	for i, c := range runes {
		before, after := runes[max(0, i-1)], runes[min(len(runes)-1, i+1)]
		switch literal := regexp.QuoteMeta(string(c)); {
		case unicode.IsLetter(c) || unicode.IsDigit(c):
			if unicode.IsLower(before) && unicode.IsUpper(c) {
				pattern.WriteString(separators + "*")
			} else if letters == i && len(w.hint) == i && c <= unicode.MaxASCII {
				w.hint += string(unicode.ToLower(c))
			}
			pattern.WriteString(spellingsOf(c) + `\pM*`)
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

// bareLetters gives the letter under each accented one of the Latin, Greek and Cyrillic scripts, all in lower case.
var bareLetters = sync.OnceValue(func() map[rune]rune {
	bare := map[rune]rune{'ø': 'o', 'ł': 'l', 'đ': 'd', 'ħ': 'h', 'ı': 'i'}
	for _, block := range [][2]rune{{0xc0, 0x4ff}, {0x1e00, 0x1fff}} {
		for c := block[0]; c <= block[1]; c++ {
			if first, _ := utf8.DecodeRuneInString(norm.NFD.String(string(c))); first != c && unicode.IsLower(c) {
				bare[c] = first
			}
		}
	}
	return bare
})

// bareLetter returns a letter in lower case without its accents, and -1 for an accent.
func bareLetter(c rune) rune {
	if c = unicode.ToLower(c); c <= unicode.MaxASCII {
		return c
	} else if unicode.IsMark(c) {
		return -1
	}
	return cmp.Or(bareLetters()[c], c)
}

// spellingsOf returns a pattern for a letter with any accents or none.
func spellingsOf(c rune) string {
	bare := bareLetter(c)
	letters := []rune{c, bare}
	for accented, under := range bareLetters() {
		if under == bare {
			letters = append(letters, accented, unicode.ToUpper(accented))
		}
	}
	decomposed := strings.TrimRightFunc(norm.NFD.String(string(c)), unicode.IsMark)
	if c == 'ß' {
		decomposed = "ss"
	}
	return "(?:[" + string(letters) + "]|" + decomposed + ")"
}

var isSeparator = text.Pattern(separators)

func (w *ownWord) find(s string, matches []match) []match {
	if !strings.Contains(strings.Map(bareLetter, s), w.hint) {
		return matches
	}
	beginsWord := func(at int) bool { return !splitsWord(s, at) || atEdge(s, at) && s[at-1] <= unicode.MaxASCII }
	for _, at := range w.pattern.FindAllStringIndex(s, -1) {
		if !w.short || beginsWord(at[0]) && !splitsWord(s, at[1]) {
			matches = append(matches, match{at[0], at[1], word})
			w.matched = true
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
