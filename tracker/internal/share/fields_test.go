package share

import (
	"reflect"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
)

func TestTheTableHasEveryFieldOfTheReplayAndTheReview(t *testing.T) {
	seen := map[string]bool{}
	var walk func(owner reflect.Type)
	walk = func(owner reflect.Type) {
		for i := range owner.NumField() {
			name, of := owner.Name()+"."+owner.Field(i).Name, owner.Field(i).Type
			r, listed := rows()[name]
			if seen[name] {
				continue
			}
			seen[name] = true
			treated := func() bool { return r.hide != nil && r.hide.of == of }
			for !treated() && (of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice || of.Kind() == reflect.Array) {
				of = of.Elem()
			}
			switch {
			case !listed:
				t.Errorf("%s needs a row in fields.go", name)
			case r.shorten != nil && !(treated() && of.Kind() == reflect.String):
				t.Errorf("%s is shortened, but is no redacted text", name)
			case r.travels == nil || treated() || r.hide == ours && of.Kind() == reflect.String:
			case r.hide != nil:
				t.Errorf("%s holds a %v, which its treatment does not take", name, of)
			case of.Kind() == reflect.Struct:
				walk(of)
			case !isFigure(of.Kind()):
				t.Errorf("the row of %s must say how it is redacted", name)
			}
		}
	}
	walk(reflect.TypeFor[replay.Replay]())
	walk(reflect.TypeFor[replay.Review]())

	named := 0
	for _, r := range table {
		named += len(strings.Fields(r.fields))
	}
	if named != len(rows()) {
		t.Error("a field has two rows")
	}
	for name := range rows() {
		if !seen[name] {
			t.Errorf("the table has %s, and no export does", name)
		}
	}
}
