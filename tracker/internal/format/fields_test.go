package format_test

import (
	"testing"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

func TestFieldsAreSortedAndLeaveOneOut(t *testing.T) {
	for input, want := range map[string][]replay.Field{
		`{"z":"a\nb","prompt":"Go","n":2}`: {{Name: "n", Value: "2"}, {Name: "z", Value: "a\nb"}},
		`"no object"`:                      {{Name: "input", Value: "no object"}},
		`{}`:                               nil,
	} {
		sample.Equal(t, format.Fields([]byte(input), "prompt"), want)
	}
	sample.Equal(t, format.Fields(nil, ""), nil)
}

func TestATitleIsThePlainInputsOrElseTheToolsName(t *testing.T) {
	for _, c := range []struct{ tool, input, want string }{
		{"find", `{"text":"one\ntwo","limit":5}`, `limit: "5", text: "one"`},
		{"find", `{"a":1,"b":2,"c":3,"d":4,"e":5}`, `a: "1", b: "2", c: "3", d: "4"`},
		{"ExitPlanMode", `{"a":null,"b":[1],"c":{"d":1},"e":""}`, "exit plan mode"},
		{"mcp__shop__list_orders", `{}`, "list orders"},
		{"", `{}`, "(no input)"},
	} {
		sample.Equal(t, format.Title(c.tool, []byte(c.input)), c.want)
	}
}
