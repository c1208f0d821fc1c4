package vscode

import (
	"strconv"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/text"
)

// A node is a value of the document, with the place in the log that it came from. It is taken apart only when something
// in it is wanted. A nil node is a value that is missing, and all methods take one.
type node struct {
	json []byte
	at   event.Place
	// isChanged is set if something in it has been, so that its JSON is out of date.
	isOpen, isChanged bool
	fields            map[string]*node // of an object
	items             []*node          // of an array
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
		if n.items[i] = value; value == nil { // the others keep their indexes
			n.items[i] = &node{json: []byte("null"), at: n.at}
		}
	} else if n.get(key); n != nil && n.fields != nil {
		n.fields[key] = value
	}
}

// raw returns the value as it is now, as JSON.
func (n *node) raw() []byte {
	if n == nil {
		return nil
	} else if !n.isChanged || !n.isOpen || frame.Depth(n.json) > rawjson.MaxDepth {
		return n.json
	}
	fields, items := map[string]json.RawMessage{}, []json.RawMessage{}
	for key, field := range n.fields {
		fields[key] = field.raw()
	}
	for _, item := range n.items {
		items = append(items, item.raw())
	}
	var value any = items
	if n.fields != nil {
		value = fields
	}
	written, _ := text.JSON(value)
	return written
}

// text returns a string, or the digits of a number.
func (n *node) text() string { return rawjson.String(n.raw()) }

func (n *node) number() int64 {
	value, _ := strconv.ParseFloat(n.text(), 64)
	return int64(value)
}
