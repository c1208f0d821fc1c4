package check

import (
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestAnExpectationIsKnownInAnyCase(t *testing.T) {
	for _, field := range []string{"want", "Want", "EXPECTED"} {
		sample.Equal(t, Weakens(field+": 3,\n", field+": 4,\n"), Reexpected)
	}
}
