package blame

import (
	"strings"
	"unicode"

	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A line is an added or unchanged line of a hunk. Removed lines play no part.
type line struct {
	number int // from 1
	text   string
	key    string // see keyOf
	weight int    // see weightOf
	added  bool
	// deadline is the time after which no step can have written it, in Unix milliseconds, or 0.
	deadline int64
	// firstWritten is the time from which some session is known to have had it in this file, or 0.
	firstWritten int64
	// by is the writing that it came from, once one is found.
	by *writing
}

// A stretch is one hunk without its removed lines, so it is some lines in a row of the file after the change.
type stretch struct {
	file *file
	all  []line
	// lines are those that are not blank. Only they are matched.
	lines []*line
}

// A file is one of the changed files.
type file struct {
	*patch.File
	uncounted replay.Uncounted // why its lines are not traced, if they are not
	stretches []*stretch
}

// clockSkew is how far the clock of a session's machine may be ahead of a commit's, in milliseconds.
const clockSkew = 60_000

func fileOf(from *patch.File) *file {
	f := &file{File: from}
	if from.Binary {
		f.uncounted = replay.BinaryFile
	} else if !from.Wanted && isGenerated(from) {
		f.uncounted = replay.GeneratedFile
	}
	if f.uncounted != "" {
		return f
	}
	for _, h := range from.Hunks {
		s, number := &stretch{file: f}, h.NewStart
		for _, shown := range h.Lines {
			if shown[0] != ' ' && shown[0] != '+' {
				continue
			}
			l := line{number: number, text: shown[1:], key: keyOf(changes.Squeezed(shown[1:])), added: shown[0] == '+'}
			if l.weight = weightOf(l.key); from.Committed[number] > 0 {
				l.deadline = from.Committed[number] + clockSkew
			}
			s.all, number = append(s.all, l), number+1
		}
		for i := range s.all {
			if s.all[i].key != "" {
				s.lines = append(s.lines, &s.all[i])
			}
		}
		f.stretches = append(f.stretches, s)
	}
	return f
}

var generatedNote = text.Pattern(`Code generated .* DO NOT EDIT|@generated\b`)

// isGenerated goes by a file's name, or by a note in its first lines.
func isGenerated(f *patch.File) bool {
	if project.IsGeneratedInGit(f.Path) {
		return true
	} else if len(f.Hunks) == 0 || f.Hunks[0].NewStart != 1 {
		return false
	}
	first := f.Hunks[0].Lines
	return generatedNote().MatchString(strings.Join(first[:min(len(first), 3)], "\n"))
}

// keyOf returns what a line without white space is matched by. It drops what formatters change besides: the kind of
// quotation mark, and a comma or semicolon at the end.
func keyOf(squeezed string) string {
	if len(squeezed) > 1 {
		squeezed = squeezed[:len(squeezed)-1] + strings.Trim(squeezed[len(squeezed)-1:], ",;")
	}
	return strings.ReplaceAll(squeezed, "'", `"`)
}

// Weights say how sure a match is. That of a line is its number of letters and digits, up to heaviestLine.
const (
	heaviestLine = 40
	// A line of at least this weight is "telling": it says something of who wrote it. A lighter one is short, like
	// "i++", or stock, like "return nil, err", and never matches by itself.
	lightestTelling = 10
)

// stockLine matches the keys of longer lines that any program in their language has.
var stockLine = text.Guarded("return err use package import pragma __main__ Override Parallel Helper",
	`^(?:if\(?!?\w{1,5}(?:!=|===?|!==)?(?:nil|null|undefined)?\)?\{?)?`+
		`(?:return(?:nil|null|undefined|true|false|err|result|None|True|False|""|0|,)*)?$|`+
		`^(?:"usestrict"|packagemain|#pragmaonce|if__name__=="__main__":|t\.Parallel\(\)|t\.Helper\(\))$`)

// weightOf says how unlikely it is that a line matches by chance, from 0 to heaviestLine.
func weightOf(key string) (weight int) {
	for _, r := range key {
		if r > unicode.MaxLatin1 && unicode.IsLetter(r) && !unicode.IsUpper(r) && !unicode.IsLower(r) {
			weight += 3 // of a script in which a letter can be a word
		} else if unicode.IsLetter(r) || unicode.IsDigit(r) {
			weight++
		}
	}
	if weight >= lightestTelling && weight < heaviestLine && stockLine(key) {
		return lightestTelling / 2
	}
	return min(weight, heaviestLine)
}

func (l *line) isTelling() bool { return l.weight >= lightestTelling }

// allows reports whether a writing came in time to have written the line.
func (l *line) allows(w *writing) bool { return l.deadline == 0 || w.time <= l.deadline }

// isNamed reports whether a session's path is the file's, in whatever checkout: one is the end of the other.
// A session can have begun in a folder above the repository, or below its top.
func (f *file) isNamed(path string) bool {
	return endsAlike(path, f.Path) || f.OldPath != "" && endsAlike(path, f.OldPath)
}

func endsAlike(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	return strings.HasSuffix(a, b) && (len(a) == len(b) || a[len(a)-len(b)-1] == '/')
}

// added yields the lines that the change adds to the file.
func (f *file) added(yield func(*line) bool) {
	for _, s := range f.stretches {
		for i := range s.all {
			if s.all[i].added && !yield(&s.all[i]) {
				return
			}
		}
	}
}
