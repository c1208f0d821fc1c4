package patch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"taskreplay/tracker/internal/replay"
)

// A series composes commits into their net change. A patch shows only some lines of a file, so of the lines between
// its hunks only the number is kept.
type series struct {
	byPath map[string]*history // of the files that exist now, and those that were deleted
	order  []*history
}

// A history is what a series has shown of one file.
type history struct {
	path, oldPath   string // now, and before the first commit
	existed, exists bool   // before the first commit, and now
	binary          bool
	rows            []row
}

// A row is a line of the net diff, or some unchanged lines that no commit shows.
type row struct {
	sign   byte // a space, a plus or a minus
	text   string
	hidden int   // the number of lines, if they are not shown
	time   int64 // of the commit that added it
}

// lines returns how many of the file's present lines the row stands for.
func (r row) lines() int {
	if r.sign == '-' {
		return 0
	}
	return max(1, r.hidden)
}

func newSeries() *series { return &series{byPath: map[string]*history{}} }

// apply takes the files of one commit. Their old names are all as they were before it, as when two are swapped.
func (s *series) apply(files []*gitdiff.File, time int64) error {
	histories := make([]*history, len(files))
	for i, f := range files {
		stripPrefixes(f)
		histories[i] = s.historyOf(f)
	}
	for _, f := range files {
		if f.IsRename {
			delete(s.byPath, f.OldName)
		}
	}
	for i, f := range files {
		h := histories[i]
		h.path, h.exists, h.binary = cmp.Or(f.NewName, f.OldName), !f.IsDelete, h.binary || f.IsBinary
		s.byPath[h.path] = h
		if !h.apply(f.TextFragments, time) {
			return fmt.Errorf("the patch cannot be read: its hunks of %s are out of order", h.path)
		}
	}
	return nil
}

// stripPrefixes drops the a/ and b/ of a diff that git did not write. The parser does so for git's own.
func stripPrefixes(f *gitdiff.File) {
	if f.OldOIDPrefix != "" || f.IsRename || f.IsCopy || f.OldMode != 0 || f.NewMode != 0 {
		return
	}
	name := cmp.Or(f.NewName, f.OldName)
	for _, prefix := range []string{"a/", "b/", "./"} {
		if rest, found := strings.CutPrefix(name, prefix); found {
			f.OldName, f.NewName = rest, rest
		}
	}
}

func (s *series) historyOf(f *gitdiff.File) *history {
	name := cmp.Or(f.OldName, f.NewName)
	h := s.byPath[name]
	switch {
	case f.IsCopy && h != nil:
		h = &history{oldPath: h.oldPath, existed: h.existed, rows: slices.Clone(h.rows)}
	case h == nil:
		h = &history{oldPath: name, existed: !f.IsNew}
	default:
		return h
	}
	s.order = append(s.order, h)
	return h
}

// apply takes one commit's hunks, and reports whether they are in order.
func (h *history) apply(hunks []*gitdiff.TextFragment, time int64) bool {
	rest, done := h.rows, make([]row, 0, len(h.rows))
	// take returns the next row of the file as it was before this commit. A hidden row is cut after the given number
	// of lines. Rows that earlier commits removed are no lines of that file, so they go straight to done.
	take := func(most int) row {
		for ; len(rest) > 0 && rest[0].sign == '-'; rest = rest[1:] {
			done = append(done, rest[0])
		}
		if len(rest) == 0 {
			return row{sign: ' ', hidden: most}
		} else if rest[0].hidden > most {
			rest[0].hidden -= most
			return row{sign: ' ', hidden: most}
		}
		next := rest[0]
		rest = rest[1:]
		return next
	}
	passed := 0 // lines of the file before this commit
	for _, hunk := range hunks {
		before := int(hunk.OldPosition)
		if hunk.OldLines > 0 {
			before--
		}
		if before < passed {
			return false
		}
		for passed < before {
			next := take(before - passed)
			done, passed = append(done, next), passed+next.lines()
		}
		for _, line := range hunk.Lines {
			shown := strings.TrimSuffix(line.Line, "\n")
			if line.Op == gitdiff.OpAdd {
				done = append(done, row{sign: '+', text: shown, time: time})
				continue
			}
			next := take(1)
			next.text, next.hidden, passed = shown, 0, passed+1
			if line.Op == gitdiff.OpContext {
				done = append(done, next)
			} else if next.sign == ' ' { // a line that the series itself had added leaves no trace
				done = append(done, row{sign: '-', text: shown})
			}
		}
	}
	h.rows = append(done, rest...)
	return true
}

// net returns the files that did not end as they began.
func (s *series) net() (files []File) {
	for _, h := range s.order {
		f := File{Path: h.path, Fate: replay.FileModified, Binary: h.binary, Committed: map[int]int64{}}
		switch {
		case !h.existed && !h.exists:
			continue
		case !h.existed:
			f.Fate = replay.FileAdded
		case !h.exists:
			f.Path, f.Fate = h.oldPath, replay.FileDeleted
		case h.path != h.oldPath:
			f.OldPath = h.oldPath
		}
		f.Hunks = hunksOf(h.rows, f.Committed)
		files = append(files, f)
	}
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// hunksOf makes a hunk of each stretch of shown rows that has a change, and notes the times of the added ones.
func hunksOf(rows []row, committed map[int]int64) (hunks replay.Hunks) {
	oldLine, newLine := 1, 1
	var h replay.Hunk
	for _, r := range append(rows, row{sign: ' ', hidden: 1}) {
		if r.hidden == 0 {
			if h.Lines == nil {
				h.OldStart, h.NewStart = oldLine, newLine
			}
			if h.Lines = append(h.Lines, string(r.sign)+r.text); r.time > 0 {
				committed[newLine] = r.time
			}
		} else if h.Lines != nil {
			if kept := h.Count(' '); kept < len(h.Lines) {
				hunks = append(hunks, asGitNumbers(h, kept))
			}
			h = replay.Hunk{}
		}
		if newLine += r.lines(); r.sign != '+' {
			oldLine += max(1, r.hidden)
		}
	}
	return hunks
}

// asGitNumbers gives a side of a hunk that has no lines the number of the line before it.
func asGitNumbers(h replay.Hunk, kept int) replay.Hunk {
	if kept+h.Count('-') == 0 {
		h.OldStart--
	} else if kept+h.Count('+') == 0 {
		h.NewStart--
	}
	return h
}
