package run

import (
	"cmp"
	"fmt"
	"strings"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

func (r *Run) records(step int) (first, result format.Record, err error) {
	if step < 1 || step > r.builder.Steps() {
		return first, result, fmt.Errorf("there is no step %d", step)
	}
	source := r.builder.Source(step)
	if first, err = r.record(source.First); err == nil {
		result, err = r.record(source.Result)
	}
	return first, result, err
}

// Body returns the full content of a step.
func (r *Run) Body(step int) (replay.Body, error) {
	if r.saved != nil {
		return *cmp.Or(r.saved.Steps[step-1].Body, &replay.Body{}), nil
	}
	first, result, err := r.records(step)
	if err != nil {
		return replay.Body{}, err
	}
	return r.bodyFrom(step, first, result), nil
}

// addPieces gives a body the words or the output that came in records of their own.
func (r *Run) addPieces(body *replay.Body, step int, first format.Record) {
	var prose, output strings.Builder
	for _, at := range r.builder.Pieces(step) {
		piece, _ := r.record(at)
		if s, agent := r.builder.Step(step), r.formatOf(first, piece); s.Tool == "" {
			prose.WriteString(agent.Body(s, piece, format.Record{}).Text)
		} else {
			output.WriteString(agent.Body(s, first, piece).Output)
		}
	}
	body.Text, body.Output = body.Text+prose.String(), output.String()+body.Output
}

func (r *Run) formatOf(first, result format.Record) format.Format {
	return r.readers[cmp.Or(first.At, result.At).Reader].format
}

// bodyFrom asks the step's format for its body, and makes that safe to show.
func (r *Run) bodyFrom(step int, first, result format.Record) replay.Body {
	if first.JSON == nil && result.JSON == nil {
		return replay.Body{}
	}
	body := r.formatOf(first, result).Body(r.builder.Step(step), first, result)
	r.addPieces(&body, step, first)
	body.Text, body.Command, body.Output = text.Clean(body.Text), text.Clean(body.Command), text.Clean(body.Output)
	body.Diff = text.CleanDiff(body.Diff)
	for i, diff := range body.Diffs {
		body.Diffs[i] = text.CleanDiff(diff)
	}
	for i, field := range body.Input {
		body.Input[i] = replay.Field{Name: text.Line(field.Name), Value: text.Clean(field.Value)}
	}
	return body
}

// A Record is one of the records that a step was made from.
type Record struct {
	File string `json:"file"`
	Line int    `json:"line"`
	JSON string `json:"json"` // indented
}

// Records returns the records behind a step. A saved Replay has none.
func (r *Run) Records(step int) (records []Record, err error) {
	if r.saved != nil {
		return nil, nil
	}
	first, result, err := r.records(step)
	if first.At.Block = result.At.Block; first.At == result.At { // one record holds a call and its result
		result = format.Record{}
	}
	for _, record := range []format.Record{first, result} {
		if record.JSON != nil {
			file := r.readers[record.At.Reader].input.name
			records = append(records, Record{file, int(record.At.Line), rawjson.Indent(record.JSON)})
		}
	}
	return records, err
}
