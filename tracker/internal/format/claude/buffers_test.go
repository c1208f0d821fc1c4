package claude

import (
	"strings"
	"testing"

	"taskreplay/tracker/internal/rawjson"
)

// The size bounds the results that wait for their calls, so empty entries must count too.
func TestAKeptAnswerCountsAtLeastItsText(t *testing.T) {
	texts := `[` + strings.Repeat(`"",`, 1000) + `""]`
	for name, result := range map[string]string{
		"fields": `{"updatedFields":` + texts + `}`,
		"lines":  `{"structuredPatch":[{"lines":` + texts + `}]}`,
		"hunks":  `{"structuredPatch":[` + strings.Repeat(`{},`, 1000) + `{}]}`,
	} {
		a := answer{}
		rawjson.Decode([]byte(result), &a.structured)
		if size := a.Keep(); size < len(result) {
			t.Errorf("%s: counted %d bytes of %d", name, size, len(result))
		}
	}
}
