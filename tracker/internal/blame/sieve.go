package blame

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

// A sieve rules out a transcript by its bytes, which is several times faster than reading it as a run. One that wrote
// part of the change has either the name of a changed file and a word of its new lines, or else a word of each of
// several lines in a row, since the code may have been moved.
type sieve struct {
	// finder gives each clue a number, from 1. A clue is a string that any JSON holds as it is.
	finder text.Finder[int]
	count  int
	files  []clues
}

// clues are the strings that give away one file of the change, by their numbers.
type clues struct {
	names []int // of its name, and of its name before a renaming
	words []int // one for each telling line that it gains, in their order
	// wordless is set if some hunk gains lines that give no word, so that a name is enough.
	wordless bool
}

const (
	shortestClue = 4
	longestClue  = 32
	// inARow is the number of lines whose words make a transcript worth reading without a file's name.
	inARow = 3
)

func sieveOf(files []*file) *sieve {
	s := &sieve{}
	for _, f := range files {
		var c clues
		for _, stretch := range f.stretches {
			words := s.wordsOf(stretch)
			gains := slices.ContainsFunc(stretch.lines, func(l *line) bool { return l.added })
			c.words, c.wordless = append(c.words, words...), c.wordless || gains && words == nil
		}
		for _, name := range []string{f.Path, cmp.Or(f.OldPath, f.Path)} {
			// A name that is too short or unusual to look for rules nothing out, so "type" stands in for it:
			// any transcript has that.
			c.names = append(c.names, s.clue(cmp.Or(longestPlainPart(path.Base(name)), `"type"`)))
		}
		s.files = append(s.files, c)
	}
	return s
}

// clue returns a string's number, and gives it one if it is new.
func (s *sieve) clue(word string) int {
	if s.finder.Value(word) == 0 {
		s.count++
		s.finder.Add(word, s.count)
	}
	return s.finder.Value(word)
}

// wordsOf returns a clue for each telling line that a hunk adds.
func (s *sieve) wordsOf(hunk *stretch) (words []int) {
	for _, l := range hunk.lines {
		if word := longestPlainPart(l.text); l.added && l.isTelling() && word != "" {
			words = append(words, s.clue(word))
		}
	}
	return words
}

// areEnough reports whether the clues that were seen, by their numbers, make a transcript worth reading.
func (c *clues) areEnough(seen []bool) bool {
	needed := inARow
	if slices.ContainsFunc(c.names, func(name int) bool { return seen[name] }) {
		needed = 1
		if c.wordless {
			return true
		}
	}
	run := 0
	for _, word := range c.words {
		if run++; !seen[word] {
			run = 0
		} else if run == needed {
			return true
		}
	}
	return false
}

// longestPlainPart returns the longest part of a text that neither JSON nor a formatter would change, or "".
func longestPlainPart(s string) (longest string) {
	isBreak := func(r rune) bool {
		return r != '_' && r != '.' && !('a' <= r|0x20 && r|0x20 <= 'z') && !('0' <= r && r <= '9')
	}
	for part := range strings.FieldsFuncSeq(s, isBreak) {
		if len(part) > len(longest) && len(part) >= shortestClue {
			longest = part
		}
	}
	return longest[:min(len(longest), longestClue)]
}

// passes reports whether a transcript is worth reading.
func (s *sieve) passes(transcript run.File) (worth bool) {
	seen := make([]bool, s.count+1)
	found := func(_, _, clue int) { seen[clue] = true }
	end := "" // of the piece before, since a clue can lie across two
	transcript.Scan(func(piece []byte) bool {
		text := string(piece)
		s.finder.Each(end+text[:min(len(text), longestClue)], found)
		s.finder.Each(text, found)
		end += text[max(0, len(text)-longestClue):]
		end = end[max(0, len(end)-longestClue):]
		worth = slices.ContainsFunc(s.files, func(c clues) bool { return c.areEnough(seen) })
		return !worth
	})
	return worth
}
