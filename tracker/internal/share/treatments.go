package share

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/redact"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A treatment redacts the values of one type, under any pointers and slices. It never changes its argument.
type treatment struct {
	of    reflect.Type
	apply func(c *copier, to, from reflect.Value)
}

func treat[T any](change func(*copier, T) T) *treatment {
	return &treatment{reflect.TypeFor[T](), func(c *copier, to, from reflect.Value) {
		*to.Addr().Interface().(*T) = change(c, *from.Addr().Interface().(*T))
	}}
}

var (
	// ours marks a text with no words of the transcript, which travels as it is.
	ours = &treatment{}

	prose   = treat(func(c *copier, s string) string { return c.redactor.From(c.source).Text(s) })
	excerpt = treat(func(c *copier, s string) string { return c.redactor.From(c.source).Excerpt(s) })
	path    = treat(func(c *copier, s string) string { return c.redactor.Path(text.Line(s)) })
	id      = treat((*copier).standIn)

	title = treat(func(c *copier, s string) string {
		switch {
		case c.step.Kind == replay.EditStep:
			return c.redactor.Path(s)
		case c.step.Kind == replay.ThinkingStep && !inFull(c):
			return "Thinking"
		}
		return text.Title(c.redactor.From(c.source).Excerpt(s))
	})
	// opening is for the start of a prompt or reply. Unless it is quoted, it is no more than its step's title.
	opening = treat(func(c *copier, s string) string {
		if step := c.source.Step; !withQuotes(c) && step > 0 {
			return text.Title(c.redactor.From(c.source).Excerpt(c.original.Steps[step-1].Title))
		}
		return only(withQuotes(c), c.redactor.From(c.source).Excerpt(s))
	})

	message = treat(func(c *copier, s string) string {
		return c.redactor.From(redact.Source{Step: c.source.Step, Typed: c.step.Kind == replay.PromptStep}).Text(s)
	})
	command = treat(func(c *copier, s string) string {
		return c.redactor.From(redact.Source{Step: c.source.Step, Typed: true}.Naming(s)).Text(s)
	})
	// output may be the content of a file that the call names.
	output = treat(func(c *copier, s string) string { return c.inFile(c.step.Title).Text(s) })
	input  = treat(func(c *copier, f replay.Field) replay.Field {
		return replay.Field{Name: c.redactor.Text(f.Name), Value: c.inFile(c.step.Title).Named(f.Name, f.Value)}
	})

	diff           = treat(func(c *copier, s string) string { return c.inFile(c.pathOf(0)).Diff(s) })
	diffOfEachFile = treat(func(c *copier, diffs []string) (hidden []string) {
		for i, s := range diffs {
			hidden = append(hidden, c.inFile(c.pathOf(i)).Diff(s))
		}
		return hidden
	})
	hunks = treat(func(c *copier, all replay.Hunks) replay.Hunks {
		return all.Changed(func(s string) string { return c.redactor.From(c.source).Diff(text.Clean(s)) })
	})

	metadata = treat(hideMetadata)
)

func (c *copier) inFile(name string) *redact.Redactor { return c.redactor.From(c.source.Naming(name)) }

// pathOf returns the path of one of the files that the step changed, or tried to.
func (c *copier) pathOf(file int) string {
	if file < len(c.step.Files) {
		return c.step.Files[file].Path
	}
	return c.step.Title
}

// standIn redacts an id or a key. Parts of the Replay refer to each other by them, so each gets a stand-in of its own.
func (c *copier) standIn(key string) string {
	name := replay.IDOf(key)
	if _, known := c.standIns[name]; !known {
		if c.standIns[name] = name; c.redactor.Text(name) != name {
			c.standIns[name] = "hidden-" + strconv.Itoa(len(c.standIns))
		}
	}
	return c.standIns[name] + key[len(name):]
}

func hideMetadata(c *copier, from replay.Metadata) replay.Metadata {
	hidden := make(replay.Metadata, len(from))
	for _, name := range slices.Sorted(maps.Keys(from)) {
		var value any
		decoder := json.NewDecoder(bytes.NewReader(from[name]))
		decoder.UseNumber()
		if decoder.Decode(&value) != nil {
			continue
		}
		if data, err := text.JSON(hideValue(c.redactor.From(c.source), name, value)); err == nil {
			hidden[c.redactor.Text(name)] = data
		}
	}
	return hidden
}

func hideValue(r *redact.Redactor, name string, value any) any {
	switch v := value.(type) {
	case string:
		return r.Named(name, v)
	case json.Number:
		if hidden := r.Named(name, string(v)); hidden != string(v) {
			return hidden
		}
	case []any:
		for i := range v {
			v[i] = hideValue(r, name, v[i])
		}
	case map[string]any:
		hidden := make(map[string]any, len(v))
		for _, name := range slices.Sorted(maps.Keys(v)) {
			hidden[r.Text(name)] = hideValue(r, name, v[name])
		}
		return hidden
	}
	return value
}

// The ways to shorten a text, besides text.Title.

const sentenceLength = 2 * text.TitleLength

func toSentence(s string) string { return text.Clip(s, sentenceLength) }
func toExcerpt(s string) string  { return text.Clip(s, replay.ExcerptLength) }

// toFinding cuts the quoted subject, which can be of any length, and keeps what was found, which comes after it.
func toFinding(s string) string {
	if at := strings.LastIndex(s, "”"); at > sentenceLength {
		return text.Clip(s[:at], text.TitleLength) + s[at:]
	}
	return s
}
