package script

import (
	"maps"
	"slices"
	"strings"

	"taskreplay/tracker/internal/rawjson"

	json "github.com/goccy/go-json"
)

// A Sighting is a call's result, or one field of it, in the script's output.
type Sighting struct {
	Call  int    // its index in Script.Calls
	Field string // "output", "exit_code", "session_id", or "" for all of the result
	Text  string
	Part  int // the index of the part that has it
}

// Find says where results stand in the parts of the script's output. It finds none if the parts are not what the
// script prints, as when Codex has cut and joined them. A script that has not finished may have printed only the first.
// If all is set, no result can be anywhere else.
func (s *Script) Find(parts []string, finished bool) (sightings []Sighting, all bool) {
	spare := len(parts) // how many must come from printings that are not sure
	for _, p := range s.prints {
		if p.sure {
			spare--
		}
	}
	m := &matcher{}
	for _, p := range s.prints {
		if m.part == len(parts) || !p.sure && spare <= 0 {
			continue
		}
		found := len(m.sightings)
		matches := m.match(p.value, parts[m.part])
		if !matches {
			m.sightings = m.sightings[:found]
		}
		if p.sure {
			m.part, m.vague = m.part+1, m.vague || !matches
		} else if matches {
			m.part, spare = m.part+1, spare-1
		}
	}
	if m.part < len(parts) || finished && spare != 0 {
		return nil, len(parts) == 0
	}
	return m.sightings, !m.vague
}

type matcher struct {
	sightings  []Sighting
	part, work int
	vague      bool // some text is of a value that is not known
}

// match takes the text that a value was printed as, and reports whether it can be that.
func (m *matcher) match(v value, printed string) bool {
	if m.work++; m.work > maxWork {
		return false
	}
	switch v := v.(type) {
	case nil:
		m.vague = m.vague || printed != ""
	case string:
		return v == printed
	case result:
		m.sightings = append(m.sightings, Sighting{v.call, v.field, printed, m.part})
	case template:
		return m.matchTemplate(v, printed)
	case encoded:
		return m.matchJSON(v.value, []byte(printed))
	case *list:
		var items []json.RawMessage
		if v.spoiled || !rawjson.Decode([]byte(printed), &items) || len(items) != len(v.items) {
			return false
		}
		for i, item := range items {
			m.matchJSON(v.items[i], item)
		}
	case *object:
		var fields map[string]json.RawMessage
		if v.spoiled || !rawjson.IsObject([]byte(printed)) || !rawjson.Decode([]byte(printed), &fields) {
			return false
		}
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			m.matchJSON(v.fields[name], fields[name])
		}
	}
	return true
}

func (m *matcher) matchJSON(v value, data []byte) bool {
	if len(data) > 0 && data[0] == '"' {
		return m.match(v, rawjson.String(data))
	}
	return m.match(v, string(data))
}

// isShort reports whether a value is printed as one word.
func isShort(v value) bool {
	r, ok := v.(result)
	return ok && (r.field == "exit_code" || r.field == "session_id")
}

// matchTemplate cuts a text at the template's strings. It refuses where a string could also be within an output.
func (m *matcher) matchTemplate(t template, printed string) bool {
	printed, begins := strings.CutPrefix(printed, t[0].(string))
	printed, ends := strings.CutSuffix(printed, t[len(t)-1].(string))
	if !begins || !ends {
		return false
	}
	for t = t[1 : len(t)-1]; len(t) > 1; {
		last := len(t) - 1
		if separator := t[last-1].(string); isShort(t[last]) && separator != "" {
			at := strings.LastIndex(printed, separator)
			if at < 0 || !m.match(t[last], printed[at+len(separator):]) {
				return false
			}
			t, printed = t[:last-1], printed[:at]
			continue
		}
		separator, expected := t[1].(string), 0
		for i := 1; i < last; i += 2 {
			expected += strings.Count(t[i].(string), separator)
		}
		before, after, found := strings.Cut(printed, separator)
		isClear := isShort(t[0]) || strings.Count(printed, separator) == expected
		if !found || separator == "" || !isClear || !m.match(t[0], before) {
			return false
		}
		t, printed = t[2:], after
	}
	return m.match(t[0], printed)
}
