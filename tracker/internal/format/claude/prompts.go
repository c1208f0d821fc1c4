package claude

import (
	"hash/maphash"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Prompts that wait in a queue while the model works, and prompts that replace earlier ones.

// A queue mirrors Claude Code's own. A message that is dequeued comes again as a
// user record. One that is removed was given to the model in the middle of a turn,
// and some versions record it nowhere else.
type queue struct {
	waiting []queued
	shown   []uint64 // prompts that were shown when they were removed, and may come again
}

type queued struct {
	hash  uint64
	title string // empty if it is no prompt, or has been shown
	at    event.Place
}

const longestQueue = 1000

func promptHash(s string) uint64 { return maphash.String(seed, typed(withoutContext(s))) }

func (r *reader) queueOperation() {
	q, s := &r.queue, withoutReports(r.record.Content)
	if s == "" {
		s = textOf(r.record.Content)
	}
	tag, hash := leadingTag(s), promptHash(s)
	if isNotification(tag) {
		r.notification(s)
	}
	switch r.record.Operation {
	case "enqueue":
		item := queued{hash: hash, at: r.base.At}
		if !isNotification(tag) && tag != "teammate-message" && !isInjected(s) {
			item.title = strings.Clone(text.Headline(userProse(s)))
		}
		q.waiting = append(q.waiting[max(0, len(q.waiting)-longestQueue):], item)
	case "dequeue", "remove", "popAll":
		i := slices.IndexFunc(q.waiting, func(item queued) bool { return s == "" || item.hash == hash })
		if i < 0 {
			return
		}
		item := q.waiting[i]
		if q.waiting = slices.Delete(q.waiting, i, i+1); r.record.Operation == "popAll" && s == "" {
			q.waiting = nil // the user took them all back
		}
		if r.record.Operation == "remove" && item.title != "" {
			r.base.At, q.shown = item.at, append(q.shown[max(0, len(q.shown)-longestQueue):], item.hash)
			r.say(replay.PromptStep, item.title)
		}
	}
}

// isNew takes note of a prompt that has come, and reports whether it is yet to be shown.
func (q *queue) isNew(prompt string) bool {
	if len(q.waiting)+len(q.shown) == 0 {
		return true
	}
	hash := promptHash(prompt)
	if i := slices.Index(q.shown, hash); i >= 0 {
		q.shown = slices.Delete(q.shown, i, i+1)
		return false
	}
	isThisPrompt := func(item queued) bool { return item.hash == hash && item.title != "" }
	if i := slices.IndexFunc(q.waiting, isThisPrompt); i >= 0 {
		q.waiting[i].title = ""
	}
	return true
}

func (r *reader) prompt(s string) {
	if !r.queue.isNew(s) {
		return
	}
	// After a rewind, the new prompt has the parent of the one that it replaces.
	if parent := r.record.ParentUUID; parent != "" && r.record.Type == "user" && r.base.Key != 0 {
		if r.prompts == nil {
			r.prompts = map[uint64]uint64{}
		}
		key := maphash.String(seed, parent)
		if earlier := r.prompts[key]; earlier != 0 && earlier != r.base.Key {
			e := r.base
			e.Kind, e.Key = event.Rewound, ^e.Key
			e.Rewind = &event.Rewind{Since: earlier, Files: event.FilesMaybeRestored}
			r.emit(&e)
		}
		r.prompts[key] = r.base.Key
	}
	r.sayAll(replay.PromptStep, s)
}
