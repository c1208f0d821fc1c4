package share

import (
	"cmp"
	"reflect"
	"strings"
	"sync"

	"taskreplay/tracker/internal/redact"
	"taskreplay/tracker/internal/replay"
)

// A copier copies the parts of a Replay or a Review as the table of fields says.
// The copy shares nothing that is redacted.
type copier struct {
	Options
	original *replay.Replay
	redactor *redact.Redactor
	standIns map[string]string
	texts    *inventory // if set, it is given all that was redacted
	// outline is set for a format that shows neither the bodies of steps nor a run's diffs.
	outline bool
	// quoted has the prompts and replies that travel whole at less than full detail.
	quoted map[int]bool

	step   *replay.Step // that is being copied
	source redact.Source
}

func newCopier(original *replay.Replay, o Options, redactor *redact.Redactor) *copier {
	return &copier{Options: o, original: original, redactor: redactor, standIns: map[string]string{}}
}

// A field is one field of a struct, with its row.
type field struct {
	row
	name  string // "Type.Field"
	index int
}

// A layout is what the table says of one struct.
type layout struct {
	fields []field
	step   int // the index of its field Step, or -1
}

// rows has the table by "Type.Field".
var rows = sync.OnceValue(func() map[string]row {
	byName := map[string]row{}
	for _, r := range table {
		owner, names, _ := strings.Cut(r.fields, ".")
		for name := range strings.FieldsSeq(names) {
			byName[owner+"."+name] = r
		}
	}
	return byName
})

var layouts sync.Map // by reflect.Type

func layoutOf(t reflect.Type) *layout {
	if l, known := layouts.Load(t); known {
		return l.(*layout)
	}
	l := &layout{step: -1}
	for i := range t.NumField() {
		f := t.Field(i)
		if name := t.Name() + "." + f.Name; rows()[name].travels != nil {
			l.fields = append(l.fields, field{rows()[name], name, i})
		}
		if f.Name == "Step" && f.Type.Kind() == reflect.Int {
			l.step = i
		}
	}
	layouts.Store(t, l)
	return l
}

func copyOf[T any](c *copier, from T) (to T) {
	c.copyStruct(reflect.ValueOf(&to).Elem(), reflect.ValueOf(&from).Elem())
	return to
}

// copyStep copies the step with a number.
func (c *copier) copyStep(number int, from replay.Step) replay.Step {
	c.step, c.source = &from, redact.Source{Step: number}
	step := copyOf(c, from)
	if b := step.Body; b != nil && len(b.Input) == 0 && cmp.Or(b.Texts()...) == "" {
		step.Body = nil
	}
	c.step, c.source = nil, redact.Source{}
	return step
}

// prepare does what rests on more than one field. It notes where a struct's texts come from, and returns the struct,
// or one to copy in its place.
func (c *copier) prepare(from reflect.Value) reflect.Value {
	switch v := from.Addr().Interface().(type) {
	case *replay.FileDiff:
		c.source = c.source.Naming(v.Path)
	case *replay.ChangedFile:
		c.source = c.source.Naming(v.Path)
	case *replay.SummaryLine:
		if v.Topic == replay.ClaimTopic && !withQuotes(c) { // its Code is the claim's very words
			bare := *v
			bare.Code = ""
			return reflect.ValueOf(&bare).Elem()
		}
	case *replay.Outcome:
		if v.Request != nil { // which its title is taken from, as a rule
			c.source.Step = v.Request.Step
		}
	case *replay.Chapter:
		if !inFull(c) { // Quote is for the request and the final reply, so the others have only their first lines
			short := *v
			if short.Request = nil; v.Gist != nil && v.Gist.Step > 0 {
				short.Gist = &replay.Excerpt{Step: v.Gist.Step, Text: c.original.Steps[v.Gist.Step-1].Title}
			}
			return reflect.ValueOf(&short).Elem()
		}
	case *replay.Job:
		c.source.Step = v.Started
	case *replay.Finding:
		c.source.Step = cmp.Or(v.Cause, v.Step)
		if v.Cause > 0 && !withActivity(c) { // it quotes a command or a file
			bare := *v
			bare.Quote = ""
			return reflect.ValueOf(&bare).Elem()
		}
	}
	return from
}

func (c *copier) copyStruct(to, from reflect.Value) {
	l, outer := layoutOf(from.Type()), c.source
	if l.step >= 0 {
		c.source.Step = int(from.Field(l.step).Int())
	}
	from = c.prepare(from)
	for i := range l.fields {
		if f := &l.fields[i]; !from.Field(f.index).IsZero() && f.travels(c) {
			c.copyValue(f, to.Field(f.index), from.Field(f.index))
		}
	}
	c.source = outer
}

func (c *copier) copyValue(f *field, to, from reflect.Value) {
	switch kind := from.Kind(); {
	case f.hide == ours:
		to.Set(from)
	case f.hide != nil && f.hide.of == from.Type():
		if f.hide.apply(c, to, from); f.shorten != nil {
			to.SetString(f.shorten(to.String()))
		}
		if c.texts != nil {
			c.texts.add(f.name, to.Interface())
		}
	case kind == reflect.Struct:
		c.copyStruct(to, from)
	case kind == reflect.Pointer && !from.IsNil():
		to.Set(reflect.New(from.Type().Elem()))
		c.copyValue(f, to.Elem(), from.Elem())
	case kind == reflect.Slice && !from.IsNil():
		to.Set(reflect.MakeSlice(from.Type(), from.Len(), from.Len()))
		fallthrough
	case kind == reflect.Array:
		for i := range from.Len() {
			c.copyValue(f, to.Index(i), from.Index(i))
		}
	case isFigure(kind):
		to.Set(from)
	}
}

// isFigure is true of numbers and flags. Anything else stays behind unless its row says how to redact it.
func isFigure(kind reflect.Kind) bool { return reflect.Bool <= kind && kind <= reflect.Float64 }
