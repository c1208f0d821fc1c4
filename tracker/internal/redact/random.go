package redact

import (
	_ "embed"
	"strings"
	"sync"
)

// How far a word is from anything that a person would write as a word or a name.

// tripleList has the 3,000 commonest runs of three letters in the words of the standard libraries of Go and Python and
// of some npm packages' manuals. "ab:el" stands for abe and abl.
//
//go:embed triples.txt
var tripleList string

// triples has, for two letters, a bit for each letter that commonly follows them.
var triples = sync.OnceValue(func() (next *[26][26]uint32) {
	next = new([26][26]uint32)
	for entry := range strings.FieldsSeq(tripleList) {
		for _, c := range []byte(entry[3:]) {
			next[entry[0]-'a'][entry[1]-'a'] |= 1 << (c - 'a')
		}
	}
	return next
})

// The levels of noise. Names such as "x86_64", "getUserById" and "sqlalchemy" stay under the first, and twelve random
// letters and digits come to about 14.
const (
	odd      = 5 // enough where a secret is announced
	doubtful = 7 // enough near a word for a secret
	random   = 9
)

// noise scores the least word-like stretch of s. Numbers and hexadecimal ids add nothing.
func noise(s string) (most int) {
	sum := 0
	for at := 0; at < len(s); {
		end := at
		for end < len(s) && isAlphanumeric(s[end]) {
			end++
		}
		switch {
		case end > at:
			sum += noiseOfPiece(s[at:end])
		case strings.IndexByte("-_./", s[at]) >= 0:
			sum--
		case strings.IndexByte("!@#$%^*+~", s[at]) >= 0 && at > 0 && isAlphanumeric(s[at-1]):
			sum++
		}
		sum = max(sum, 0)
		most, at = max(most, sum), max(end, at+1)
	}
	return most
}

// noiseOfPiece scores letters and digits by their parts, which for "getX509Name" are get, X, 509 and Name.
func noiseOfPiece(s string) (sum int) {
	if isNumeric(s) {
		return 0
	}
	for at := 0; at < len(s); {
		end := endOfPart(s, at)
		switch part := s[at:end]; {
		case isDigit(part[0]) && at > 0 && end < len(s):
			sum += 2
		case isDigit(part[0]):
			sum++
		case len(part) == len(s) && len(s) <= 5: // an abbreviation, such as pnpm
			return min(1, noiseOfLetters(part))
		case len(part) > 2:
			sum += noiseOfLetters(part)
		case len(part) == 1 || !strings.Contains(shortWords, strings.ToLower(part)):
			sum += 2
		}
		at = end
	}
	return sum
}

// isMostlyWords is true of a long name with a few abbreviations in it, such as "parsePKCS8KeyFromFileHeader".
func isMostlyWords(s string) bool {
	words, letters := 0, 0
	for at := 0; at < len(s); {
		end := at + 1
		if isUpper(s[at]) || isLower(s[at]) {
			if end = endOfPart(s, at); end-at >= 4 && noiseOfLetters(s[at:end]) < 0 {
				words, letters = words+1, letters+end-at
			}
		}
		at = end
	}
	return words >= 3 && letters*5 >= len(s)*3
}

const shortWords = "an as at be by db do go id if in io is it js my no of ok on or to ts ui up"

func noiseOfLetters(s string) int {
	next, rare := triples(), 0
	for i := 2; i < len(s); i++ {
		if next[s[i-2]|0x20-'a'][s[i-1]|0x20-'a']&(1<<(s[i]|0x20-'a')) == 0 {
			rare++
		}
	}
	switch {
	case len(s) <= 3:
		return 2 * rare
	case rare*5 >= (len(s)-2)*2: // words that are run together have a few rare ones too
		return 2 * rare
	case len(s) == 4:
		return -1
	}
	return -2
}

func endOfPart(s string, at int) int {
	same, end := isLower, at+1
	if isDigit(s[at]) {
		same = isDigit
	} else if isUpper(s[at]) && end < len(s) && isUpper(s[end]) {
		same = isUpper
	}
	for end < len(s) && same(s[end]) {
		end++
	}
	if isUpper(s[end-1]) && end < len(s) && isLower(s[end]) { // the last capital of "HTTPServer" begins a word
		end--
	}
	return end
}

// isNumeric is true of a number, of one in hexadecimal, and of one with a unit or a time's T and Z.
func isNumeric(s string) bool {
	digits := 0
	for i := range len(s) {
		if isDigit(s[i]) {
			digits++
		}
	}
	letters := len(s) - digits
	return letters == 0 || digits >= 4*letters || len(s) >= 4 && isHex(strings.TrimPrefix(s, "0x"))
}

func isHex(s string) bool {
	return strings.Trim(s, "0123456789abcdef") == "" || strings.Trim(s, "0123456789ABCDEF") == ""
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
