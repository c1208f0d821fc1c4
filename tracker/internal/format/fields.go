package format

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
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

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// Title says what a call of any tool is about: its first inputs by name, or
// else the tool's own name in words.
func Title(tool string, input []byte) string {
	const most = 4
	var parts []string
	for _, field := range Fields(input, "") {
		line := text.FirstLine(field.Value)
		isScalar := line != "" && line != "null" && !strings.ContainsAny(line[:1], "{[")
		if isScalar && len(parts) < most {
			parts = append(parts, field.Name+`: "`+line+`"`)
		}
	}
	if parts != nil {
		return strings.Join(parts, ", ")
	}
	names := strings.Split(tool, "__") // mcp__server__name
	words := strings.ToLower(wordStart.ReplaceAllString(strings.ReplaceAll(names[len(names)-1], "_", " "), "$1 $2"))
	return cmp.Or(strings.TrimSpace(words), "(no input)")
}

// TextOf returns a message's content, which is a string or a list of parts of which some have a text.
func TextOf(content []byte) string {
	if !bytes.HasPrefix(content, []byte("[")) {
		return rawjson.String(content)
	}
	var parts []struct{ Text string }
	var texts []string
	rawjson.Decode(content, &parts)
	for _, part := range parts {
		if part.Text != "" {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// Mentions reports whether a record has one of some strings, as a key or a value. A reader tries that before it decodes
// a record that may be another format's, since every reader is offered the first record of every file.
func Mentions(record []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(record, []byte(`"`+word+`"`)) })
}
