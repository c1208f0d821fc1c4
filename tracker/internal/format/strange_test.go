package format_test

import (
	"testing"

	"taskreplay/tracker/internal/format"
)

func TestAnUnknownToolIsHarmlessOnlyIfNothingInItCouldBeWork(t *testing.T) {
	for _, c := range []struct {
		tool, input string
		mayWork     bool
	}{
		{"Ponder", `{}`, false},
		{"NotifyUser", `{"message":"Done","urgent":true}`, false},
		{"JobStatus", `{"jobId":"b1","timeout_ms":5}`, false},
		{"view_file", `{"file_path":"a.go"}`, false},
		{"Zap", `{"file_path":"a.go"}`, true},
		{"Zap", `{"command":"make"}`, true},
		{"Zap", `{"x":["make"]}`, true},
		{"Zap", `"make"`, true},
		{"runThing", `{}`, true},
	} {
		if got := format.MayWork(c.tool, []byte(c.input)); got != c.mayWork {
			t.Errorf("%s %s: got %v", c.tool, c.input, got)
		}
	}
}
