package share

import (
	"fmt"
	"strings"

	"taskreplay/tracker/internal/text"
)

// A comment has a size limit, so each of its lists is given a share of that.

const (
	// GitHub takes 65,536 characters. Counting bytes errs on the safe side,
	// and the rest is room for the lines that say what was left out.
	commentSize = 62_000
	// A section with more items than this is folded.
	unfolded = 15
)

// A section is a list of items that is cut where it passes its share of the comment.
type section struct {
	title  string
	noun   string // what an item is
	header string // of a table
	folded bool
	size   int // bytes
	count  int
	item   func(i int) string
}

func (s section) write(out *strings.Builder, room int) {
	if s.count == 0 {
		return
	}
	if s.folded {
		fmt.Fprintf(out, "\n<details><summary>%s (%d)</summary>\n\n", s.title, s.count)
	} else {
		fmt.Fprintf(out, "\n**%s**\n\n", s.title)
	}
	out.WriteString(s.header)
	for i := range s.count {
		item := s.item(i)
		if room -= len(item); room < 0 {
			fmt.Fprintf(out, "\n_%s left out to fit a comment._\n", text.Count(s.count-i, s.noun))
			break
		}
		out.WriteString(item)
	}
	if s.folded {
		out.WriteString("\n</details>\n")
	}
}
