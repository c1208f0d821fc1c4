package format

import (
	"maps"
	"slices"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// Fields lists a call's inputs by name, all but one.
func Fields(input []byte, except string) (fields []replay.Field) {
	var values map[string]json.RawMessage
	if rawjson.IsObject(input) {
		rawjson.Decode(input, &values)
	} else if input != nil {
		values = map[string]json.RawMessage{"input": input}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if name != except {
			fields = append(fields, replay.Field{Name: name, Value: rawjson.Show(values[name])})
		}
	}
	return fields
}
