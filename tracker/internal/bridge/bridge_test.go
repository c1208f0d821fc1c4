package bridge

import (
	"testing"

	"taskreplay/tracker/internal/sample"
)

// The browser tests cover the calls that work.
func TestAPanicIsAnErrorAndTheNextCallWorks(t *testing.T) {
	b := New(nil)
	_, err := b.Call("body", 1, nil) // no run is open
	sample.Contains(t, err.Error(), "a fault of its own")
	b.Call("create", 1, nil)
	tasks, _ := b.Call("tasks", 1, nil)
	sample.Equal(t, string(tasks), "[]")
}
