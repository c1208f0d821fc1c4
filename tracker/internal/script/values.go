package script

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/text"

	"github.com/tdewolff/parse/v2/js"
)

// A value is a string, an int, a bool, one of the types below, or nil if it is not known.
type value any

type (
	// A list and an object are spoiled by a change that is not followed.
	list struct {
		items   []value
		spoiled bool
	}
	object struct {
		fields  map[string]value
		spoiled bool
	}
	// A result is what a call returned, by its index in Script.Calls, or one field of that.
	result struct {
		call  int
		field string
	}
	// A template is a string of which some parts are not known.
	template []value
	// An encoded is what JSON.stringify makes of a value.
	encoded struct{ value value }
	// A global is a name that the script does not declare, such as "text" or "tools.exec_command".
	global   string
	function struct {
		params *js.Params
		body   *js.BlockStmt
	}
)

var resultFields = []string{"output", "exit_code", "session_id"}

// member returns of[key].
func member(of, key value) value {
	name, _ := key.(string)
	switch of := of.(type) {
	case global:
		return global(strings.TrimPrefix(string(of)+"."+name, "globalThis."))
	case result:
		if of.field == "" && slices.Contains(resultFields, name) {
			return result{of.call, name}
		}
	case *object:
		if !of.spoiled {
			return of.fields[name]
		}
	case *list:
		if i, ok := key.(int); ok && !of.spoiled && i >= 0 && i < len(of.items) {
			return of.items[i]
		} else if name == "length" && !of.spoiled {
			return len(of.items)
		}
	}
	return nil
}

// itemsOf returns the items of a list, if they are known.
func itemsOf(v value) (items []value, known bool) {
	if l, ok := v.(*list); ok && !l.spoiled {
		return l.items, true
	}
	return nil, false
}

func spoil(v value) {
	switch v := v.(type) {
	case *list:
		v.spoiled = true
	case *object:
		v.spoiled = true
	}
}

// spread copies another value's fields, as {...from} does. One that is not known may replace any field.
func (o *object) spread(from value) {
	if other, ok := from.(*object); ok && !other.spoiled {
		maps.Copy(o.fields, other.fields)
	} else if r, ok := from.(result); ok {
		for _, name := range resultFields {
			o.fields[name] = member(r, name)
		}
	} else {
		clear(o.fields)
	}
}

// concat joins values into a string, or into a template if any is not known.
func concat(values ...value) value {
	const maxParts, maxBytes = 1000, 4 << 20 // a loop can double a string each time round
	var joined template
	var pending strings.Builder
	size := 0
	for _, v := range values {
		parts, isTemplate := v.(template)
		if !isTemplate {
			parts = template{v}
		}
		for _, part := range parts {
			if n, ok := part.(int); ok {
				part = strconv.Itoa(n)
			}
			if s, ok := part.(string); ok {
				size += len(s)
				pending.WriteString(s)
			} else {
				joined = append(joined, pending.String(), part)
				pending.Reset()
			}
			if len(joined) > maxParts || size > maxBytes {
				return nil
			}
		}
	}
	if joined == nil {
		return pending.String()
	}
	return append(joined, pending.String()) // so strings and unknown parts take turns, with a string at each end
}

// asJSON returns a value with null for what is not known, and whether all of it is.
func asJSON(v value) (data []byte, whole bool) {
	whole = true
	budget := 10_000 // a list can hold itself
	var plain func(v value) any
	plain = func(v value) any {
		if budget--; budget < 0 {
			v = nil
		}
		switch v := v.(type) {
		case string, int, bool:
			return v
		case *list:
			if !v.spoiled {
				items := []any{}
				for _, item := range v.items {
					items = append(items, plain(item))
				}
				return items
			}
		case *object:
			if !v.spoiled {
				fields := map[string]any{}
				for name, field := range v.fields {
					fields[name] = plain(field)
				}
				return fields
			}
		}
		whole = false
		return nil
	}
	data, _ = text.JSON(plain(v))
	return data, whole
}

var escapes = text.Pattern(`(?s)(?:\\u[0-9a-fA-F]{4})+|\\u\{[0-9a-fA-F]+\}|\\x[0-9a-fA-F]{2}|\\.`)

// unescaped returns what the inside of a string literal stands for.
func unescaped(source []byte) string {
	return escapes().ReplaceAllStringFunc(string(source), func(escape string) string {
		switch {
		case escape == "\\\n":
			return ""
		case len(escape) == 2 && strings.Contains("bfnrtv", escape[1:]):
			s, _ := strconv.Unquote(`"` + escape + `"`)
			return s
		case len(escape) < 4 || escape[1] != 'u' && escape[1] != 'x':
			return escape[1:]
		case escape[1] == 'u' && escape[2] != '{':
			return rawjson.String([]byte(`"` + escape + `"`))
		}
		code, _ := strconv.ParseInt(strings.Trim(escape[2:], "{}"), 16, 32)
		return string(rune(code))
	})
}
