package replay

import (
	"errors"
	"fmt"
	"slices"
)

// Validate reports the first way in which a saved Review contradicts itself or its Replays. Views index by its
// numbers without testing them, so a Review from a file must pass.
func (r *Review) Validate() error {
	if r.Sessions == nil || r.Files == nil || len(r.Replays) != len(r.Sessions) {
		return errors.New("it lacks its files, its sessions or a replay of one")
	}
	replays := make(map[string]*Replay, len(r.Sessions))
	for i := range r.Sessions {
		s := &r.Sessions[i]
		if s.ID == "" || replays[s.ID] != nil {
			return fmt.Errorf("session %d has no id of its own", i+1)
		}
		replays[s.ID] = &r.Replays[i]
		if err := s.validIn(&r.Replays[i]); err != nil {
			return fmt.Errorf("session %d: %w", i+1, err)
		}
	}
	exists := func(session string, step int) bool {
		return session == "" && step == 0 || replays[session] != nil && replays[session].within(step, 0)
	}
	isAstray := func(l ReviewLine) bool { return !exists(l.Session, l.Step) }
	if !exists(r.Testing.Session, r.Testing.Step) || slices.ContainsFunc(r.Answer, isAstray) {
		return errors.New("its answer refers to a session or a step that it does not have")
	}
	if r.Traced < 0 || r.Traced > r.Lines {
		return errors.New("it has an impossible count of lines")
	}
	return r.validFiles(replays)
}

func (s *Session) validIn(r *Replay) error {
	if r.Format != Format || r.Version < 1 || r.Version > Version {
		return errors.New("its replay has an unknown format or version")
	} else if err := r.Validate(); err != nil {
		return err
	}
	ok := s.Tests != nil && r.within(s.Last, 0) && s.Start >= 0 && s.Start <= LatestTime
	for _, v := range (&Outcome{Tests: s.Tests, Checks: s.Checks}).Verdicts() {
		ok = ok && r.within(v.Step, 0)
	}
	lines := slices.Concat(s.LooseEnds, r.Summary)
	for _, entry := range r.Story {
		ok, lines = ok && r.within(entry.Step, 1), append(lines, entry.Lines...)
	}
	for _, l := range lines {
		ok = ok && r.within(l.Step, 0)
	}
	next := 1
	for _, p := range s.Prompts {
		// An export without activity has no chapters.
		ok = ok && p.Number >= next && r.within(p.Step, 1) && (r.Chapters == nil || r.ChapterAt(p.Step)+1 == p.Number)
		next = p.Number + 1
	}
	if !ok || r.Story != nil && len(r.Story) != len(r.Chapters) {
		return errors.New("it lacks its verdict, or refers to a step or a prompt that it does not have")
	}
	return nil
}

func (r *Review) validFiles(replays map[string]*Replay) error {
	type prompt struct {
		session string
		number  int
	}
	prompts := map[prompt]bool{}
	for _, s := range r.Sessions {
		for _, p := range s.Prompts {
			prompts[prompt{s.ID, p.Number}] = true
		}
	}
	for i := range r.Files {
		f := &r.Files[i]
		var traced []LineRange
		for _, o := range f.Origins {
			if !prompts[prompt{o.Session, o.Prompt}] || !replays[o.Session].within(o.Step, 1) {
				return fmt.Errorf("file %d has an origin in a session, a prompt or a step that is missing", i+1)
			}
			traced = append(traced, LineRange{o.Line, o.Count})
		}
		if added := f.AddedLines(); f.Origins == nil || !areAmong(traced, added) || !areAmong(f.Untested, added) {
			return fmt.Errorf("file %d lacks its origins, or marks a line that the change does not add", i+1)
		}
	}
	return nil
}

// AddedLines returns the numbers of the lines that the file's hunks add.
func (f *ChangedFile) AddedLines() (numbers []int) {
	for _, h := range f.Hunks {
		number := h.NewStart
		for _, line := range h.Lines {
			switch {
			case line == "" || line[0] == ' ':
				number++
			case line[0] == '+':
				numbers, number = append(numbers, number), number+1
			}
		}
	}
	return numbers
}

// areAmong reports whether some ranges are in order, do not overlap, and hold only the given lines.
func areAmong(ranges []LineRange, lines []int) bool {
	for _, r := range ranges {
		at := slices.Index(lines, r.Line)
		if at < 0 || r.Count < 1 || r.Count > len(lines)-at || lines[at+r.Count-1] != r.Line+r.Count-1 {
			return false
		}
		lines = lines[at+r.Count:]
	}
	return true
}
