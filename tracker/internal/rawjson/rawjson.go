// Package rawjson reads JSON that a model or a crashed program may have written,
// where a value can be of any type and must not lose its record.
package rawjson

import (
	"bytes"
	"errors"
	"regexp"
	"unicode/utf8"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/frame"
)

// Decode fills v as far as the types allow, and reports whether data is JSON.
func Decode[T any](data []byte, v *T) bool {
	return len(data) > 0 && !IsSyntax(json.UnmarshalOf(data, v))
}

// IsSyntax reports whether a decoder's error is about more than a value's type.
func IsSyntax(err error) bool {
	if err == nil {
		return false
	}
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return !mistyped
}

// String returns a JSON string's value or a number's digits, and otherwise "".
func String(value []byte) string {
	if len(value) == 0 || value[0] >= '0' && value[0] <= '9' {
		return string(value)
	}
	if n := len(value); n >= 2 && value[0] == '"' && bytes.IndexByte(value, '\\') < 0 && utf8.Valid(value) {
		return string(value[1 : n-1]) // most ids and subjects, for which the decoder's start costs more than they do
	}
	var s string
	Decode(value, &s)
	return s
}

// IsObject reports whether a value is an object.
func IsObject(value []byte) bool { return bytes.HasPrefix(value, []byte("{")) }

// MaxDepth bounds the values that are kept or printed. Encoders recurse, and a
// browser's stack is small.
const MaxDepth = 100

// Indent lays JSON out for reading.
func Indent(value []byte) string {
	var out bytes.Buffer
	if frame.Depth(value) > MaxDepth || json.Indent(&out, value, "", "  ") != nil {
		return string(value)
	}
	return out.String()
}

var escape = regexp.MustCompile(`\\(?:u[dD][89abAB]..\\u....|u....|.)`)

// Show returns a string's value, or any other value indented. It writes out the
// characters that JSON need not escape: Python escapes all beyond ASCII, which
// would hide them from search and redaction.
func Show(value []byte) string {
	if bytes.HasPrefix(value, []byte(`"`)) {
		return String(value)
	}
	return escape.ReplaceAllStringFunc(Indent(value), func(escaped string) string {
		if s := String([]byte(`"` + escaped + `"`)); s >= " " && s != `"` && s != `\` {
			return s
		}
		return escaped
	})
}
