// Package patch reads a diff or a mailbox of commits as one change: what it did to each file, and when each added
// line was committed.
package patch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// MaxSize is the size of the largest patch that is read, in bytes.
const MaxSize = 64 << 20

// ErrTooLarge is the error for a patch over MaxSize.
var ErrTooLarge = fmt.Errorf("the patch is over the limit of %d MB", MaxSize>>20)

// A Change is what some commits did in all.
type Change struct {
	// Name and Revision are as in replay.Review.
	Name, Revision string
	Files          []File
}

// A File is what all of those commits did to one file.
type File struct {
	Path      string
	OldPath   string // if it was renamed or copied
	Fate      replay.FileFate
	Binary    bool
	Untracked bool
	// Wanted is set on a file that was asked about by name, which is traced even if it is generated.
	Wanted bool
	Hunks  replay.Hunks
	// Committed has the time of the commit that added each line, by its number afterwards, in Unix milliseconds.
	// A line that is not committed, or whose time is not known, has none.
	Committed map[int]int64
}

// IsNamed reports whether a file's name is that of a patch.
func IsNamed(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".patch", ".diff", ".mbox":
		return true
	}
	return false
}

// HeadSize is how much of a text Begins needs. A commit's message comes before its diff.
const HeadSize = 16 << 10

var beginning = text.Pattern(`^\s*(?:diff -|Index: |--- .*\n\+\+\+ |From [0-9a-f]{40,64} |` +
	`commit [0-9a-f]{40,64}\b(?s:.*)\ndiff --git )`)

// Begins reports whether the start of a text is that of a patch.
func Begins(head []byte) bool { return beginning().Match(color().ReplaceAll(head, nil)) }

// commitStart matches the line that a commit begins with, in a mailbox or in the output of git show.
var commitStart = text.Pattern(`(?m)^(?:From [0-9a-f]{40,64} |commit [0-9a-f]{40,64}\b)`)

var (
	color = text.Pattern(`\x1b\[[\d;]*m`)
	// colored matches a patch that was printed for a terminal. In any other, an escape is part of a file.
	colored = text.Pattern(`(?m)^\x1b\[[\d;]*m(?:diff |@@ )`)
)

// Parse reads the text of a diff, or of several commits in their order. A text with no change in it gives no files.
func Parse(data []byte) (*Change, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	// If even the first header ends in a carriage return, the whole patch was saved with CRLF. Taking them out
	// loses nothing, since lines are matched without their white space.
	if first, _, _ := bytes.Cut(data, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	if bytes.IndexByte(data, 0x1b) >= 0 && colored().Match(data) {
		data = color().ReplaceAll(data, nil)
	}
	change, all := &Change{}, newSeries()
	for _, commit := range splitCommits(data) {
		files, preamble, err := gitdiff.Parse(bytes.NewReader(commit.text))
		if err != nil {
			return nil, describe(err, commit.line)
		}
		var committed int64
		if header, err := gitdiff.ParsePatchHeader(preamble); err == nil && len(files) > 0 {
			if when := cmp.Or(header.CommitterDate, header.AuthorDate); !when.IsZero() {
				committed = when.UnixMilli()
			}
			change.Name = cmp.Or(change.Name, text.Line(header.Title))
			if change.Revision = header.SHA; strings.Trim(header.SHA, "0") == "" {
				change.Revision = ""
			}
		}
		if err := all.apply(files, committed); err != nil {
			return nil, err
		}
	}
	change.Files = all.net()
	return change, nil
}

// A commit is the part of a patch that one made.
type commit struct {
	text []byte
	line int // that it begins at, from 1
}

// splitCommits returns the commits of a patch, oldest first. A plain diff is one commit.
func splitCommits(data []byte) (commits []commit) {
	from, line := 0, 1
	for _, at := range append(commitStart().FindAllIndex(data, -1), []int{len(data)}) {
		if part := data[from:at[0]]; len(part) > 0 {
			commits = append(commits, commit{part, line})
			from, line = at[0], line+bytes.Count(part, []byte("\n"))
		}
	}
	// A mailbox begins with its oldest commit, and git log with its newest unless it was told otherwise.
	if bytes.HasPrefix(data, []byte("commit ")) && !commits[0].date().Before(commits[len(commits)-1].date()) {
		slices.Reverse(commits)
	}
	return commits
}

func (c commit) date() time.Time {
	preamble, _, _ := bytes.Cut(c.text, []byte("\n\n"))
	header, err := gitdiff.ParsePatchHeader(string(preamble) + "\n")
	if err != nil {
		return time.Time{}
	}
	return cmp.Or(header.CommitterDate, header.AuthorDate)
}

// describe rewords an error of the parser, whose lines count from the start of its commit.
func describe(err error, firstLine int) error {
	var line int
	if _, scanned := fmt.Sscanf(err.Error(), "gitdiff: line %d:", &line); scanned != nil {
		return fmt.Errorf("the patch cannot be read: %w", err)
	}
	why := strings.SplitN(err.Error(), ": ", 3)[2]
	return fmt.Errorf("the patch is cut or damaged at line %d: %s", firstLine+line-1, why)
}

// ErrNoChange is the error for a text in which Parse found no file.
var ErrNoChange = errors.New("there is no diff in it; a patch is what git diff, git format-patch or gh pr diff prints")
