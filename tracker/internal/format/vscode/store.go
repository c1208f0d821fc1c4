package vscode

import (
	"slices"
	"strconv"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
)

// The store is a log of changes to a chat's document. A request can change until the next one begins, so it is emitted
// only then, or at the end of the file.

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
		c.apply(r.chat, value)
	}
	r.tell(len(r.chat.get("requests").all()) - 1)
	return frame.Taken
}

func (c *change) apply(document, value *node) {
	parent, last := document, rawjson.String(c.Path[len(c.Path)-1])
	for _, key := range c.Path[:len(c.Path)-1] {
		parent = parent.get(rawjson.String(key))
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
		parent.set(last, &node{json: []byte("[]"), isOpen: true, items: append(items, value.all()...)})
	}
}

// tell emits the requests that come before an index, if they have not been.
func (r *reader) tell(end int) {
	for requests := r.chat.get("requests").all(); r.told < end; r.told++ {
		r.request(requests[r.told])
		requests[r.told] = nil // which frees it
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
	return r.told > told
}

// A node is a value of the document, with the place in the log that it came from. It is taken apart only when something
// in it is wanted. A nil node is a value that is missing, and all methods take one.
type node struct {
	json   []byte
	at     event.Place
	isOpen bool
	fields map[string]*node // of an object
	items  []*node          // of an array
}

func (n *node) part(span frame.Span) *node {
	inner := &node{json: span.Of(n.json), at: n.at}
	inner.at.Item = span.In(n.at.Item)
	return inner
}

func (n *node) open() {
	if n.isOpen {
		return
	}
	if n.isOpen = true; rawjson.IsObject(n.json) {
		n.fields = map[string]*node{}
	}
	for key, span := range frame.Members(n.json) {
		if n.fields != nil {
			n.fields[key] = n.part(span)
		} else {
			n.items = append(n.items, n.part(span))
		}
	}
}

// all returns the items of an array.
func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	n.open()
	return n.items
}

// get follows some keys, of which one that is a number can be an index.
func (n *node) get(keys ...string) *node {
	if n == nil || len(keys) == 0 {
		return n
	}
	if i, err := strconv.Atoi(keys[0]); err == nil && i >= 0 && i < len(n.all()) {
		return n.items[i].get(keys[1:]...)
	}
	n.open()
	return n.fields[keys[0]].get(keys[1:]...)
}

func (n *node) set(key string, value *node) {
	if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.all()) {
		n.items[i] = value
	} else if n.get(key); n != nil && n.fields != nil {
		n.fields[key] = value
	}
}

// raw returns the value as it was written, without any change to what is in it.
func (n *node) raw() []byte {
	if n == nil {
		return nil
	}
	return n.json
}

// text returns a string, or the digits of a number.
func (n *node) text() string { return rawjson.String(n.raw()) }

func (n *node) number() int64 {
	value, _ := strconv.ParseFloat(n.text(), 64)
	return int64(value)
}
