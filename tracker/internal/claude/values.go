package claude

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	json "github.com/goccy/go-json"
)

// decode fills v as far as the types allow, since a field of an unexpected
// type must not lose the record. It reports whether data is JSON.
func decode[T any](data []byte, v *T) bool {
	return len(data) > 0 && !isSyntax(json.UnmarshalOf(data, v))
}

func isSyntax(err error) bool {
	if err == nil {
		return false
	}
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return !mistyped
}

// blocksOf reads content that is a string or a list of blocks.
func blocksOf(content []byte) []block {
	if len(content) > 0 && content[0] == '"' {
		return []block{{Type: "text", Text: stringOf(content)}}
	}
	var blocks []block
	decode(content, &blocks)
	for i := range blocks {
		switch b := &blocks[i]; {
		case b.Type != "":
		case b.CallID != "":
			b.Type = "tool_result"
		case b.ID != "" && b.Name != "":
			b.Type = "tool_use"
		case b.Thinking != "":
			b.Type = "thinking"
		default:
			b.Type = "text"
		}
	}
	return blocks
}

// textOf returns the text in content, with a word in place of each picture.
func textOf(content []byte) string {
	if len(content) > 0 && content[0] == '"' {
		return stringOf(content)
	}
	return joinText(blocksOf(content))
}

func joinText(blocks []block) string {
	var parts []string
	for i := range blocks {
		switch b := &blocks[i]; b.Type {
		case "text":
			parts = append(parts, b.Text)
		case "image", "document":
			parts = append(parts, "["+b.Type+"]")
		case "tool_reference":
			parts = append(parts, "[tool "+b.Tool+"]")
		}
	}
	return strings.Join(parts, "\n")
}

// stringOf returns a JSON string's value or a number's digits, and otherwise "".
func stringOf(value []byte) string {
	if len(value) == 0 || value[0] >= '0' && value[0] <= '9' {
		return string(value)
	}
	if n := len(value); n >= 2 && value[0] == '"' && bytes.IndexByte(value, '\\') < 0 && utf8.Valid(value) {
		return string(value[1 : n-1]) // most ids and subjects, for which the decoder's start costs more than they do
	}
	var s string
	decode(value, &s)
	return s
}

func isObject(value []byte) bool { return bytes.HasPrefix(value, []byte("{")) }
