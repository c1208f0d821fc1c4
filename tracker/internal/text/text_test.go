package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestALineIsTheCleanTextWithSingleSpaces(t *testing.T) {
	pieces := []string{"a", "é", " ", "\t", "\r", "\n", "\v", "\u0085", "\u00a0", "\u2028", "\u202e", "\x00", "\xff", "\x1b[1m"}
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		if got, want := Line(s), strings.Join(strings.Fields(Clean(s)), " "); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
