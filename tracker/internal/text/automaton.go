package text

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// An Automaton tells whether a pattern can match anywhere in a text, at the cost of one look-up a character.
// Package regexp follows every alternative at every character, which for the long patterns that read sentences is
// some hundred times slower. The automaton does the same work, but only once for each state and character, and
// remembers where that led. It is safe for concurrent use.
type Automaton struct {
	program *syntax.Prog
	start   *state

	lock   sync.Mutex // for what follows
	states map[string]*state
	wide   map[move]*state // the moves that are not on ASCII
}

// A state is the places in the program that the text so far can have led to.
type state struct {
	places []uint32
	before rune // stands for the last character, as far as \b and ^ can tell
	next   [utf8.RuneSelf + 1]atomic.Pointer[state]
}

type move struct {
	from *state
	on   rune
}

// found is the state from which the answer is yes. It is also reached where an automaton would grow too large.
var found = &state{}

const (
	mostStates = 2000
	endOfText  = -1
)

// AutomatonOf returns a function that gives a pattern's Automaton, which is made when it is first used.
func AutomatonOf(expression string) func() *Automaton {
	return sync.OnceValue(func() *Automaton {
		parsed, err := syntax.Parse(expression, syntax.Perl)
		if err != nil {
			panic(err)
		}
		program, _ := syntax.Compile(parsed.Simplify())
		return &Automaton{
			program: program, start: &state{before: endOfText}, states: map[string]*state{}, wide: map[move]*state{},
		}
	})
}

// MayMatch is false only if the pattern matches nowhere in s.
func (a *Automaton) MayMatch(s string) bool {
	at := a.start
	for _, r := range s {
		if at = a.follow(at, r); at == found {
			return true
		}
	}
	return a.follow(at, endOfText) == found
}

func (a *Automaton) follow(from *state, r rune) *state {
	if r < utf8.RuneSelf {
		if known := from.next[r+1].Load(); known != nil {
			return known
		}
	}
	a.lock.Lock()
	defer a.lock.Unlock()
	if r < utf8.RuneSelf {
		from.next[r+1].Store(a.step(from, r))
		return from.next[r+1].Load()
	}
	to := a.wide[move{from, r}]
	if to == nil {
		if to = a.step(from, r); len(a.wide) < mostStates {
			a.wide[move{from, r}] = to
		}
	}
	return to
}

// step works out where a character leads. A match can begin at any character.
func (a *Automaton) step(from *state, r rune) *state {
	context, seen := syntax.EmptyOpContext(from.before, r), make([]bool, len(a.program.Inst))
	var places []uint32
	for todo := append(slices.Clone(from.places), uint32(a.program.Start)); len(todo) > 0; {
		place := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; seen[place] {
			continue
		}
		seen[place] = true
		switch inst := &a.program.Inst[place]; inst.Op {
		case syntax.InstMatch:
			return found
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				todo = append(todo, inst.Out)
			}
		default:
			if r != endOfText && inst.MatchRune(r) {
				places = append(places, inst.Out)
			}
		}
	}
	slices.Sort(places)
	return a.stateOf(slices.Compact(places), r)
}

func (a *Automaton) stateOf(places []uint32, before rune) *state {
	if syntax.IsWordChar(before) {
		before = 'a'
	} else if before != '\n' {
		before = ' '
	}
	key := []byte{byte(before)}
	for _, place := range places {
		key = binary.LittleEndian.AppendUint32(key, place)
	}
	if a.states[string(key)] == nil {
		if len(a.states) == mostStates {
			return found
		}
		a.states[string(key)] = &state{places: places, before: before}
	}
	return a.states[string(key)]
}
