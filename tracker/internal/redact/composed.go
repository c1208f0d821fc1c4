package redact

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// Passwords that were made to satisfy a form: a capital, a small letter, a digit and a symbol. One such as
// "Summer2024!" is no noise, and in a generated one the symbols can break the noise up.

// ruleSymbols are those that forms ask for, and that names, paths and versions do without.
const ruleSymbols = "!@#$%^&*+"

// hasRuleSymbol is a quick test that most words fail.
func hasRuleSymbol(s string) bool {
	return strings.ContainsAny(s, ruleSymbols) && strings.ContainsAny(s, "0123456789")
}

var (
	// chosen is a word that a person has dressed up, as in "Summer2024!" and "P@ssw0rd".
	chosen = text.Pattern(`^[A-Za-z][A-Za-z0-9!@#$%&*]{7,29}$`)
	// dressedAlike is a reference to an issue, a version, an entity, an escaped address or a multiplication.
	dressedAlike = text.Pattern(`(?i:issue|pull|bug|pr|ticket|step|task)s?#\d+$|@v?\d\d?$|@v\d|&#|%[0-9A-F]{2}|` +
		`#L\d+$|\$\d$|\*\d+$|\d\*[A-Za-z]|\*[A-Za-z]{3}|&&|\*\*|\d%$`)
)

// followsPasswordRules reports whether a word has all four kinds of character, and is no code or other notation.
func followsPasswordRules(s string) bool {
	fits := len(s) >= shortestDoubt && len(s) <= 64
	if !fits || !hasRuleSymbol(s) || s == strings.ToLower(s) || s == strings.ToUpper(s) {
		return false
	}
	if chosen().MatchString(s) {
		return !dressedAlike().MatchString(s)
	}
	return len(s) >= 12 && isAlphanumeric(s[0]) && isAlphanumeric(s[len(s)-1]) && isJumble(s)
}

// isJumble is true of a word with two symbols or more and nothing to read in it.
func isJumble(s string) bool {
	symbols := 0
	for at := 0; at < len(s); {
		end := at + 1
		switch c := s[at]; {
		case isUpper(c) || isLower(c):
			if end = endOfPart(s, at); end-at >= 4 && noiseOfLetters(s[at:end]) < 0 {
				return false
			}
		case strings.IndexByte(" /\\=:;|", c) >= 0: // sentences, paths, assignments and times have these
			return false
		case !isDigit(c):
			symbols++
		}
		at = end
	}
	return symbols >= 2 && !timestamp().MatchString(s)
}

var timestamp = text.Pattern(`\d{4}-\d\d-\d\d|\d+\.\d+\.\d+`)

var wordAndNumber = text.Pattern(`^[A-Z][a-z]+(?:[#@%&]\d{2,}(?:$|[^\d.])|\d\w*[!#@&])`)

// beginsPassword is true of "Walrus#1984", whose first field is no name.
func beginsPassword(s string) bool { return wordAndNumber().MatchString(s[:min(len(s), 40)]) }
