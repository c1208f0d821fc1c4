package share

import (
	"bytes"
	"maps"
	"slices"
	"strconv"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/redact"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A changer is given every text of a Replay, by its kind, and returns what is to stand in its place.
type changer interface {
	Text(string) string
	Path(string) string
	Diff(string) string
	Named(name, value string) string
}

// A learner is a changer that only takes note.
type learner struct{ *redact.Known }

func (l learner) Text(s string) string { l.Learn(s); return s }
func (l learner) Path(s string) string { l.Learn(s); return s }
func (l learner) Diff(s string) string { l.LearnDiff(s); return s }
func (l learner) Named(name, value string) string {
	l.LearnNamed(name, value)
	return value
}

func changeAll(change func(string) string, fields ...*string) {
	for _, field := range fields {
		if *field != "" {
			*field = change(*field)
		}
	}
}

func changeStep(s *replay.Step, c changer) {
	if s.Kind == replay.EditStep {
		changeAll(c.Path, &s.Title)
	} else {
		changeAll(c.Text, &s.Title)
	}
	changeAll(c.Text, &s.Tool)
	for i := range s.Files {
		changeAll(c.Path, &s.Files[i].Path)
	}
	if s.Check != nil {
		for i := range s.Check.Failing {
			changeAll(c.Text, &s.Check.Failing[i])
		}
	}
	if b := s.Body; b != nil {
		changeAll(c.Text, &b.Text, &b.Command, &b.Output)
		changeAll(c.Diff, &b.Diff)
		for i := range b.Diffs {
			changeAll(c.Diff, &b.Diffs[i])
		}
		for i, field := range b.Input {
			b.Input[i] = replay.Field{Name: c.Text(field.Name), Value: c.Named(field.Name, field.Value)}
		}
	}
}

// changeRest changes all but the steps.
func changeRest(r *replay.Replay, c changer) {
	changeAll(c.Text, &r.Name, &r.Outcome.Summary, &r.Outcome.Model)
	for _, words := range quotesIn(&r.Outcome) {
		changeAll(c.Text, words)
	}
	for rev := range revisions(r) {
		// These point into the run's own Replay, so each gets a new value.
		for _, field := range []**string{&rev.Subject, &rev.Description, &rev.ActiveForm, &rev.Owner} {
			if *field != nil {
				*field = new(c.Text(**field))
			}
		}
		for _, field := range []**replay.Metadata{&rev.Metadata, &rev.MetadataPatch} {
			if *field != nil {
				*field = new(changeMetadata(**field, c))
			}
		}
	}
	for _, d := range r.Diffs {
		for i := range d.Files {
			changeAll(c.Path, &d.Files[i].Path)
			changeAll(c.Diff, &d.Files[i].Hunks)
		}
	}
	for i := range r.Agents {
		changeAll(c.Text, &r.Agents[i].Name)
	}
	for i := range r.Jobs {
		changeAll(c.Text, &r.Jobs[i].Description, &r.Jobs[i].Summary)
	}
	for i := range r.Findings {
		changeAll(c.Text, &r.Findings[i].Message, &r.Findings[i].Quote)
	}
}

// quotesIn returns the outcome's words from the transcript.
func quotesIn(o *replay.Outcome) (quotes []*string) {
	for _, e := range []*replay.Excerpt{o.Request, o.Reply} {
		if e != nil {
			quotes = append(quotes, &e.Text)
		}
	}
	for _, v := range o.Verdicts() {
		quotes = append(quotes, &v.Command)
	}
	for i := range o.Claims {
		quotes = append(quotes, &o.Claims[i].Quote)
	}
	for i := range o.Deliveries {
		quotes = append(quotes, &o.Deliveries[i].Name, &o.Deliveries[i].Ref)
	}
	return quotes
}

func revisions(r *replay.Replay) func(func(*replay.Revision) bool) {
	return func(yield func(*replay.Revision) bool) {
		for _, t := range r.Tasks {
			for i := range t.Revisions {
				if !yield(&t.Revisions[i]) {
					return
				}
			}
		}
	}
}

func changeMetadata(from replay.Metadata, c changer) replay.Metadata {
	metadata := make(replay.Metadata, len(from))
	for _, name := range slices.Sorted(maps.Keys(from)) {
		var value any
		decoder := json.NewDecoder(bytes.NewReader(from[name]))
		decoder.UseNumber()
		if decoder.Decode(&value) != nil {
			continue
		}
		if data, err := text.JSON(changeValue(name, value, c)); err == nil {
			metadata[c.Text(name)] = data
		}
	}
	return metadata
}

func changeValue(name string, value any, c changer) any {
	switch v := value.(type) {
	case string:
		return c.Named(name, v)
	case json.Number:
		if changed := c.Named(name, string(v)); changed != string(v) {
			return changed
		}
	case []any:
		for i := range v {
			v[i] = changeValue(name, v[i], c)
		}
	case map[string]any:
		changed := make(map[string]any, len(v))
		for _, name := range slices.Sorted(maps.Keys(v)) {
			changed[c.Text(name)] = changeValue(name, v[name], c)
		}
		return changed
	}
	return value
}

// hideNames redacts ids and keys. Parts of the Replay refer to each other by
// them, so each gets a stand-in of its own.
func hideNames(r *replay.Replay, redactor *redact.Redactor) {
	standIns := map[string]string{"": ""}
	rename := func(names ...*string) {
		for _, name := range names {
			id := replay.IDOf(*name)
			if _, known := standIns[id]; !known {
				if standIns[id] = id; redactor.Text(id) != id {
					standIns[id] = "hidden-" + strconv.Itoa(len(standIns)-1)
				}
			}
			*name = standIns[id] + (*name)[len(id):]
		}
	}
	for i := range r.Tasks {
		rename(&r.Tasks[i].Key, &r.Tasks[i].ID, &r.Tasks[i].List)
	}
	for rev := range revisions(r) {
		for _, keys := range []**[]string{&rev.Blocks, &rev.BlockedBy} {
			if *keys != nil {
				*keys = new(slices.Clone(**keys))
				for i := range **keys {
					rename(&(**keys)[i])
				}
			}
		}
	}
	for i := range r.Steps {
		rename(&r.Steps[i].Task)
	}
	for i := range r.Agents {
		rename(&r.Agents[i].ID)
	}
	for i := range r.Jobs {
		rename(&r.Jobs[i].ID)
	}
	for i := range r.Findings {
		rename(&r.Findings[i].Task)
	}
	for i := range r.Diffs {
		rename(&r.Diffs[i].Scope)
	}
	if r.View != nil {
		r.View = new(*r.View)
		rename(&r.View.Task)
	}
}
