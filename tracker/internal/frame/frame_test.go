package frame

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"taskreplay/tracker/internal/sample"
)

// found lists what a Framer reports, and checks that each record can be read back.
type found struct {
	t     *testing.T
	text  string
	lines []string
}

func (f *found) Record(r Record) Verdict {
	if !json.Valid(r.JSON) {
		return Invalid
	}
	if again := Extract([]byte(f.text[r.Offset:][:r.Length])); !bytes.Equal(again, r.JSON) {
		f.t.Errorf("%q reads back as %q", r.JSON, again)
	}
	compact, _ := json.Marshal(json.RawMessage(r.JSON))
	f.lines = append(f.lines, fmt.Sprintf("%d %s", r.Line, compact))
	return Taken
}

func (f *found) Skip(loss Loss, first, last int) {
	line := fmt.Sprintf("%d-%d %s", first, last, []string{"text", "damaged", "long", "deep"}[loss])
	f.lines = slices.Compact(append(f.lines, line))
}

func frameAll(t *testing.T, text string, size int) []string {
	sink := &found{t: t, text: text}
	f := New(sink)
	for chunk := range slices.Chunk([]byte(text), size) {
		f.Write(chunk)
	}
	f.Close()
	return sink.lines
}

var framings = map[string]struct {
	text string
	want []string
}{
	"lines":                {"{\"a\":1}\r\n\n{\"b\":2}", []string{`1 {"a":1}`, `3 {"b":2}`}},
	"an array":             {`[{"a":1}, {"b":{"c":2}}]`, []string{`1 {"a":1}`, `1 {"b":{"c":2}}`}},
	"braces in strings":    {`{"a":"}\"{\\"}{"b":2}`, []string{`1 {"a":"}\"{\\"}`, `1 {"b":2}`}},
	"indented":             {"[\n {\n  \"a\": {\n   \"b\": 1\n  }\n }\n]\n", []string{`2 {"a":{"b":1}}`}},
	"indented in a log":    {"10:01 {\n10:02   \"a\": 1\n10:03 }\n", []string{`1 {"a":1}`}},
	"other output":         {"npm warn {x}\n[info] {\"a\":1}\n", []string{"1-1 text", `2 {"a":1}`}},
	"a cut line":           {"{\"a\":\"cu\n{\"b\":2}\n", []string{"1-1 damaged", `2 {"b":2}`}},
	"cut between values":   {"{\"a\":1,\n{\"b\":2}\n", []string{"1-1 damaged", `2 {"b":2}`}},
	"a stub then a record": {"{\"a\":\"cu{\"b\":2}\n", []string{`1 {"b":2}`, "1-1 damaged"}},
	"a cut block in a log": {"10:01 {\n10:02   \"a\": \"cu{\n10:03   \"b\": 2\n10:04 }\n", []string{"1-2 damaged", `2 {"b":2}`}},
	"a run of NULs":        {"\x00\x00{\"b\":2}\n", []string{"1-1 damaged", `1 {"b":2}`}},
	"a lost beginning":     {"x\":{\"b\":2}}\n", []string{"1-1 damaged"}},
}

func TestFraming(t *testing.T) {
	for name, c := range framings {
		t.Run(name, func(t *testing.T) {
			for size := 1; size <= len(c.text); size++ {
				sample.Equal(t, frameAll(t, c.text, size), c.want)
			}
		})
	}
}

func FuzzFraming(f *testing.F) {
	for _, c := range framings {
		f.Add(c.text, uint8(2))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		sample.Equal(t, frameAll(t, text, int(size)+1), frameAll(t, text, len(text)+1))
	})
}

func TestTheItemsOfADocument(t *testing.T) {
	for document, want := range map[string][]string{
		`{"a":{"list":[{"no":1}]}, "b":"list", "list" : [ {"x":"]}"} ,{"y":[{}]}], "c":[{}]}`: {`{"x":"]}"}`, `{"y":[{}]}`},
		`{"list":[{"x":1},{"y":"cu`: {`{"x":1}`},
		`{"list":{"x":[{}]}}`:       nil,
	} {
		var got []string
		for item := range Items([]byte(document), "list") {
			got = append(got, string(item.Of([]byte(document))))
		}
		sample.Equal(t, got, want)
	}
}
