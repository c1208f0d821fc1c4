package run_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

const checkout = "recorded/checkout.stream.jsonl"

func changes(r *replay.Replay) (words []string) {
	for _, change := range r.Changes() {
		words = append(words, change.Words)
	}
	return words
}

func bodies(t *testing.T, run *run.Run) (all []replay.Body) {
	for step := range run.Replay().Steps {
		body, err := run.Body(step + 1)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, body)
	}
	return all
}

func TestEveryCaseGivesTheCleanList(t *testing.T) {
	clean := open.Samples(t, "recorded/scripts.stream.jsonl").Replay()
	for _, name := range sample.Names(t, "cases/scripts.*") {
		if !strings.HasSuffix(name, ".truth.json") {
			t.Run(name, func(t *testing.T) {
				run := open.Samples(t, name)
				sample.Equal(t, run.Replay().StatesAt(replay.MaxSteps), clean.StatesAt(replay.MaxSteps))
				sample.Equal(t, len(bodies(t, run)), len(run.Replay().Steps))
			})
		}
	}
}

func eachRecord(transcript []byte, change func(sample.M) any) (records []any) {
	for line := range bytes.Lines(transcript) {
		var record sample.M
		json.Unmarshal(line, &record)
		records = append(records, change(record))
	}
	return records
}

func prefixed(prefix string, text []byte) []byte {
	return []byte(prefix + strings.ReplaceAll(strings.TrimSpace(string(text)), "\n", "\n"+prefix))
}

func TestEveryFormGivesTheSameStepsAndBodies(t *testing.T) {
	transcript := sample.Read(t, checkout)
	records := eachRecord(transcript, func(r sample.M) any { return r })
	sortedArray, _ := json.Marshal(records)
	indented, _ := json.MarshalIndent(records, "", "\t")
	bigEndian, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(transcript)
	want := open.Bytes(t, transcript)
	for name, data := range map[string][]byte{
		"an array with sorted keys":   sortedArray,
		"tabs and CRLF":               bytes.ReplaceAll(indented, []byte("\n"), []byte("\r\n")),
		"an indented array in a log":  prefixed("build\tRun\t2026-01-02T03:04:05.678Z ", indented),
		"a container's prefix":        prefixed("\x1b[36magent-1  |\x1b[0m ", transcript),
		"server-sent events":          bytes.ReplaceAll(prefixed("data: ", transcript), []byte("\n"), []byte("\n\n")),
		"carriage returns alone":      bytes.ReplaceAll(transcript, []byte("\n"), []byte("\r")),
		"no line ends":                bytes.ReplaceAll(transcript, []byte("\n"), nil),
		"UTF-16, big end first":       bigEndian,
		"gzip":                        gzipped(transcript),
		"gzip of UTF-16":              gzipped(bigEndian),
		"the whole file written over": slices.Concat(transcript, transcript),
	} {
		t.Run(name, func(t *testing.T) {
			got := open.Bytes(t, data)
			sample.Equal(t, describe(got.Replay()), describe(want.Replay()))
			sample.Equal(t, bodies(t, got), bodies(t, want))
		})
	}
}

// asDataclass writes a message as dataclasses.asdict does.
func asDataclass(r sample.M) any {
	message, _ := r["message"].(sample.M)
	blocks, _ := message["content"].([]any)
	for _, block := range blocks {
		delete(block.(sample.M), "type")
	}
	switch r["type"] {
	case "assistant":
		return sample.M{"content": blocks, "model": message["model"], "parent_tool_use_id": r["parent_tool_use_id"]}
	case "user":
		return sample.M{"content": message["content"], "tool_use_result": r["tool_use_result"], "parent_tool_use_id": r["parent_tool_use_id"]}
	case "system":
		return sample.M{"subtype": r["subtype"], "data": r}
	}
	delete(r, "type")
	return r
}

func TestPythonDataclassesGiveTheSameList(t *testing.T) {
	for _, name := range []string{"checkout", "refused", "max-turns", "subagents", "todowrite", "background"} {
		t.Run(name, func(t *testing.T) {
			transcript := sample.Read(t, "recorded/"+name+".stream.jsonl")
			var lines bytes.Buffer
			for _, record := range eachRecord(transcript, asDataclass) {
				json.NewEncoder(&lines).Encode(record)
			}
			got, want := open.Bytes(t, lines.Bytes()).Replay(), open.Bytes(t, transcript).Replay()
			sample.Equal(t, changes(got), changes(want))
			sample.Equal(t, got.Jobs, want.Jobs)
			sample.Equal(t, got.Findings, want.Findings)
			sample.Equal(t, got.Outcome.Summary, want.Outcome.Summary)
			sample.Equal(t, got.Notices, want.Notices)
		})
	}
}

func TestADamagedLineIsReportedAndCostsOnlyItself(t *testing.T) {
	lines := slices.Collect(bytes.Lines(sample.Read(t, checkout)))
	r := open.Bytes(t, slices.Concat(slices.Insert(lines, 2, []byte("{\"type\":\"assistant\",\"mess\n"))...)).Replay()
	sample.Equal(t, r.Notices, []replay.Notice{{Kind: "damaged", File: "run.jsonl", Line: 3, Message: "skipped a cut or damaged record"}})
	sample.Equal(t, changes(r), changes(open.Samples(t, checkout).Replay()))
}

func TestARecordNestedInADamagedOneIsNoRecord(t *testing.T) {
	inner := slices.Collect(strings.Lines(new(sample.Script).Reply("nested").String()))[0]
	for _, damaged := range []string{
		`{"type":"progress","data":{"message":` + inner,
		`{"type":"progress","data":{"messages":[` + strings.TrimSpace(inner) + "," + inner,
		`ress","data":{"message":` + strings.TrimSpace(inner) + "}}\n",
		"{\n  \"type\": \"progress\",\n  \"data\":\n    " + inner,
	} {
		r := open.Bytes(t, []byte(new(sample.Script).Reply("real").String()+damaged)).Replay()
		sample.Equal(t, r.Steps, []replay.Step{{Kind: replay.ReplyStep, Title: "real"}})
	}
}

func TestUnusableInputIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		"":                           "is empty",
		" \r\n":                      "is empty",
		"\x89PNG\r\n\x1a\n":          "is a PNG picture",
		"PK\x03\x04":                 "is a zip archive",
		`{"name":"shop"}`:            "is JSON, but not a transcript of Claude Code",
		`[1, 2]`:                     "transcript",
		"I finished the work.":       "is text with no JSON records",
		`{"type":"assistant","messa`: "line 1: skipped a cut or damaged record",
		"\x1f\x8b\x08":               "gzip data is cut",
	} {
		if _, err := open.Try(open.File("thing", []byte(content))); err == nil {
			t.Errorf("%q was opened", content)
		} else {
			sample.Contains(t, err.Error(), "thing", want)
		}
	}
}
