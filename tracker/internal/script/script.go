// Package script reads the JavaScript from which Codex's code mode calls its tools. Nothing is run: the source is
// followed as far as its literals go, to learn which calls it makes and where it prints their results.
package script

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// A Script is what some source does.
type Script struct {
	Calls  []Call // in the order that they are made
	prints []printing
}

// A Call is one call of a tool.
type Call struct {
	Tool string // empty if it is computed
	// Input is the argument as JSON, with null for each part that is computed. Whole is set if there is none.
	Input []byte
	Whole bool
	// Sure is set if the call is made exactly once, unless the script fails before it.
	Sure bool
}

// A printing is one call of text(), which adds a part to the script's output.
type printing struct {
	value value
	sure  bool
}

// Read follows a script. One that cannot be followed has a call of which nothing is known.
func Read(source string) *Script {
	f := &follower{variables: map[*js.Var]value{}}
	tree, err := js.Parse(parse.NewInputString("async function script() {"+source+"\n}"), js.Options{})
	if err == nil && len(tree.List) == 1 {
		f.invoke(f.evaluate(tree.List[0]))
	}
	if (err != nil || len(tree.List) != 1 || f.work > maxWork) && strings.Contains(source, "tools") {
		return &Script{Calls: []Call{{}}}
	}
	return &f.Script
}
