package vscode

import (
	"slices"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
)

// The store is a log of changes to a chat's document. Any line can change any request, so those are emitted only at the
// end of the file, or when the user goes back on them.

// A change is a line of the log. Its value is under "v".
type change struct {
	Kind *int
	Path []json.RawMessage `json:"k"`
	// Length is what an array is cut to before the value's items are appended.
	Length *int `json:"i"`
}

// The kinds of change
const (
	setsAll = iota
	sets
	appends
	deletes
)

func (r *reader) changed(c *change, line *node) frame.Verdict {
	value := line.get("v")
	switch r.At = line.at; {
	case *c.Kind == setsAll:
		if r.chat != nil && value.get("sessionId").text() != r.Session {
			r.Finish()
			r.told, r.prompts = 0, nil
		}
		if !r.begin(value) {
			return frame.Foreign
		}
	case r.chat == nil || len(c.Path) == 0:
		return frame.Foreign
	case rawjson.String(c.Path[0]) == "customTitle":
		r.name(value)
	case rawjson.String(c.Path[0]) == "requests":
		if len(c.Path) == 1 && *c.Kind == appends && c.Length != nil {
			r.dropRequests(max(0, *c.Length))
		}
		if !c.apply(r.chat, value) && format.Mentions(line.json, invocation, "textEditGroup", "toolCalls") {
			r.unplaced = append(r.unplaced, line.at)
		}
	}
	return frame.Taken
}

// apply reports whether the document has what the change is to.
func (c *change) apply(document, value *node) bool {
	parent, last := document, rawjson.String(c.Path[len(c.Path)-1])
	for _, key := range c.Path[:len(c.Path)-1] {
		if parent = parent.get(rawjson.String(key)); parent == nil {
			return false
		}
		parent.isChanged = true
	}
	switch *c.Kind {
	case sets:
		parent.set(last, value)
	case deletes:
		parent.set(last, nil)
	case appends:
		items := parent.get(last).all()
		if c.Length != nil {
			items = items[:max(0, min(*c.Length, len(items)))]
		}
		parent.set(last, &node{json: []byte("[]"), isOpen: true, isChanged: true, items: append(items, value.all()...)})
	}
	return true
}

// tell emits the requests that come before an index, if they have not been.
func (r *reader) tell(end int) {
	for requests := r.chat.get("requests").all(); r.told < end; r.told++ {
		r.request(requests[r.told])
	}
}

// dropRequests takes the user's going back to a checkpoint, or editing a prompt. Either can restore files.
func (r *reader) dropRequests(kept int) {
	count := len(r.chat.get("requests").all())
	if kept >= count {
		return
	}
	r.tell(count)
	typed := len(slices.DeleteFunc(r.prompts[kept:], func(isTyped bool) bool { return !isTyped }))
	r.told, r.prompts, r.Key = kept, r.prompts[:kept], 0
	r.Rewind(typed, event.FilesMaybeRestored)
}

func (r *reader) Finish() bool {
	told := r.told
	r.tell(len(r.chat.get("requests").all()))
	for _, r.At = range r.unplaced {
		r.Key = 0
		r.Puzzle("change")
	}
	r.unplaced = nil
	return r.told > told
}
