package text

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

func TestAnAutomatonAgreesWithItsPattern(t *testing.T) {
	for _, expression := range []string{
		`\b(?:ab|b a)+\b`, `^a.{0,3}b$`, `(?i)(?:A|é)[^ ]* b\B`, `(?m)^b$|✓ ?a`, `a*`, `(?s)a.b`, `\w+'b(?:$|[.,])`,
	} {
		pattern, automaton := regexp.MustCompile(expression), AutomatonOf(expression)()
		rapid.Check(t, func(t *rapid.T) {
			s := rapid.StringOfN(rapid.RuneFrom([]rune("aaabbb  \n'.éÉ✓")), 0, 8, -1).Draw(t, "text")
			if automaton.MayMatch(s) != pattern.MatchString(s) {
				t.Fatalf("%s and %q", expression, s)
			}
		})
	}
}
