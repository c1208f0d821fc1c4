package share

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/redact"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// hide redacts every text of a reduced Replay.
func hide(r *replay.Replay, redactor *redact.Redactor) []redact.Hidden {
	hideNames(r, redactor)
	redactor.All(func(change func(string) string) { changeTexts(r, change) })
	return redactor.Hidden()
}

func changeTexts(r *replay.Replay, change func(string) string) {
	set := func(fields ...*string) {
		for _, field := range fields {
			if *field != "" {
				*field = change(*field)
			}
		}
	}
	set(&r.Name, &r.Outcome.Summary, &r.Outcome.Model)
	for i := range r.Steps {
		s := &r.Steps[i]
		set(&s.Title, &s.Tool)
		for i := range s.Files {
			set(&s.Files[i].Path)
		}
		if b := s.Body; b != nil {
			set(&b.Text, &b.Command, &b.Diff, &b.Output)
			for i := range b.Diffs {
				set(&b.Diffs[i])
			}
			for i, field := range b.Input {
				b.Input[i] = replay.Field{Name: change(field.Name), Value: changeNamed(field.Name, field.Value, change)}
			}
		}
	}
	for rev := range revisions(r) {
		// These point into the run's own Replay, so each gets a new value.
		for _, field := range []**string{&rev.Subject, &rev.Description, &rev.ActiveForm, &rev.Owner} {
			if *field != nil {
				*field = new(change(**field))
			}
		}
		if rev.Metadata != nil {
			rev.Metadata = new(changeMetadata(*rev.Metadata, change))
		}
	}
	for i := range r.Agents {
		set(&r.Agents[i].Name)
	}
	for i := range r.Jobs {
		set(&r.Jobs[i].Description, &r.Jobs[i].Summary)
	}
	for i := range r.Findings {
		set(&r.Findings[i].Message, &r.Findings[i].Quote)
	}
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

// changeNamed lets a field's name, such as "password", mark its value as a secret.
func changeNamed(name, value string, change func(string) string) string {
	value = change(value)
	if value == "" || strings.Contains(value, "\n") || strings.Contains(value, "[hidden ") {
		return value
	}
	quote := "'"
	if strings.Contains(value, quote) {
		quote = "`"
	}
	if changed, ok := strings.CutPrefix(change(name+": "+quote+value+quote), name+": "+quote); ok {
		return strings.TrimSuffix(changed, quote)
	}
	return value
}

func changeMetadata(from replay.Metadata, change func(string) string) replay.Metadata {
	metadata := make(replay.Metadata, len(from))
	for _, name := range slices.Sorted(maps.Keys(from)) {
		var value any
		decoder := json.NewDecoder(bytes.NewReader(from[name]))
		decoder.UseNumber()
		if decoder.Decode(&value) != nil {
			continue
		}
		if data, err := json.MarshalWithOption(changeValue(name, value, change), json.DisableHTMLEscape()); err == nil {
			metadata[change(name)] = data
		}
	}
	return metadata
}

func changeValue(name string, value any, change func(string) string) any {
	switch v := value.(type) {
	case string:
		return changeNamed(name, v, change)
	case json.Number:
		if changed := changeNamed(name, string(v), change); changed != string(v) {
			return changed
		}
	case []any:
		for i := range v {
			v[i] = changeValue(name, v[i], change)
		}
	case map[string]any:
		changed := make(map[string]any, len(v))
		for _, name := range slices.Sorted(maps.Keys(v)) {
			changed[change(name)] = changeValue(name, v[name], change)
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
	if r.View != nil {
		r.View = new(*r.View)
		rename(&r.View.Task)
	}
}

// shorten cuts the texts that were left whole for redaction.
func shorten(r *replay.Replay) {
	const sentence = 2 * text.TitleLength
	r.Outcome.Summary = text.Clip(r.Outcome.Summary, sentence)
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Kind != replay.EditStep {
			s.Title = text.Title(s.Title)
		}
	}
	for i := range r.Agents {
		r.Agents[i].Name = text.Title(r.Agents[i].Name)
	}
	for i := range r.Jobs {
		j := &r.Jobs[i]
		j.Description, j.Summary = text.Title(j.Description), text.Title(j.Summary)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		// The subject can be of any length, and what was found comes after it.
		if at := strings.LastIndex(f.Message, "”"); at > sentence {
			f.Message = text.Clip(f.Message[:at], text.TitleLength) + f.Message[at:]
		}
		f.Quote = text.Title(f.Quote)
	}
}
