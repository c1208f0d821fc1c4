package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Bounds on what is read and kept of an output
const (
	longestSign = 1000 // bytes in a line
	mostNames   = 20
)

// A seen is a line of output that is a sign.
type seen struct {
	*sign
	line       string
	end        int // of the line
	name, file string
}

type compiledSign struct {
	*sign
	matcher func() *regexp.Regexp
}

var byHint = sync.OnceValue(func() *text.Finder[[]compiledSign] {
	f := &text.Finder[[]compiledSign]{}
	for i := range signs {
		s := &signs[i]
		f.Add(s.hint, append(f.Value(s.hint), compiledSign{s, text.Pattern(s.pattern)}))
	}
	return f
})

// prefix is what a tool for several packages puts before each line of theirs.
var prefix = text.Pattern(`^(?:[\w@./-]+[ :](?:test|build|lint|typecheck)[\w:-]*: |\d+[:-] {2,})`)

// scan finds the signs in an output, in one pass.
func scan(output string, wanted kinds) (all []seen) {
	output = "\n" + output
	lineEnd, line := 0, ""
	var tried []*sign
	byHint().Each(output, func(start, _ int, candidates []compiledSign) {
		if start+1 >= lineEnd+1 {
			from := strings.LastIndexByte(output[:start+1], '\n') + 1
			line, _, _ = strings.Cut(output[from:], "\n")
			lineEnd, tried = from+len(line), tried[:0]
			if line = strings.TrimRight(line, " "); len(line) > longestSign {
				line = ""
			} else if strings.Contains(line, ": ") && line[0] != ' ' {
				line = line[len(prefix().FindString(line)):]
			}
		}
		for _, s := range candidates {
			if s.kinds&wanted == 0 || slices.Contains(tried, s.sign) {
				continue
			}
			tried = append(tried, s.sign)
			if groups := s.matcher().FindStringSubmatch(line); groups != nil {
				all = append(all, seen{s.sign, line, lineEnd, s.group(groups, "name"), s.group(groups, "file")})
			}
		}
	})
	return all
}

func (s compiledSign) group(groups []string, name string) string {
	if i := s.matcher().SubexpIndex(name); i >= 0 {
		return strings.TrimSpace(groups[i])
	}
	return ""
}

// figures are the counts in some summaries. Those that are not given are 0.
type figures struct{ passed, failed, skipped, total int }

// add reads the counts in a line. A word belongs to the number before it, or if they are labelled to the one after.
func (f *figures) add(line string, areLabelled bool) {
	words := strings.FieldsFunc(strings.ToLower(line), func(c rune) bool { return c == ' ' || c == '\t' || strings.ContainsRune(",;:=|()!{}\"", c) })
	var own figures
	for i, word := range words {
		n, err := strconv.Atoi(strings.TrimSuffix(word, "."))
		if err != nil || n > 1e7 {
			continue
		}
		around := append(slices.Clone(words[i+1:min(len(words), i+3)]), "", "")
		if areLabelled && i > 0 {
			around = []string{words[i-1], ""}
			if i > 1 && words[i-2] == "expected" {
				continue
			}
		} else if i > 0 && words[i-1] == "of" {
			around[0] = "total"
		}
		if strings.HasPrefix(around[0], "test") && (around[1] == "passed" || around[1] == "failed") {
			around = around[1:]
		}
		switch strings.TrimSuffix(around[0], "s") {
		case "passed", "passing", "pas", "succeeded", "succes", "xfailed", "xpassed":
			own.passed += n
		case "failed", "failing", "fail", "failure", "error", "cancelled", "timed":
			own.failed += n
		case "skipped", "skip", "pending", "ignored", "todo", "incomplete":
			own.skipped += n
		case "total", "test", "example", "run", "spec":
			own.total = n
		}
	}
	*f = figures{f.passed + own.passed, f.failed + own.failed, f.skipped + own.skipped, f.total + own.total}
}

func (f figures) counts() replay.Counts {
	if f.passed == 0 {
		f.passed = max(0, f.total-f.failed-f.skipped)
	}
	return replay.Counts{Passed: int32(min(f.passed, 1e9)), Failed: int32(min(f.failed, 1e9)), Skipped: int32(min(f.skipped, 1e9))}
}

// A reading is what an output says of one kind of check.
type reading struct {
	replay.Counts
	failed      bool // a summary says so
	passed      bool // a summary says so, and a failure would have shown
	empty       bool
	doubted     bool // something suggests a failure
	said        [cannotRun + 1]bool
	failedFiles int32
	names       []string
	files       []string // that failed
	passedFiles []string
}

// read sums the signs of a kind, as far as a view of the output can be trusted.
func read(all []seen, kind kinds, v view) (r reading) {
	var tests, files figures
	summary, whole, counts := false, true, false
	pending, inPart, countedTo := false, v.partial, 0
	names := map[*sign][]string{}
	for _, s := range all {
		if s.kinds&kind == 0 {
			continue
		}
		r.said[s.means] = true
		pending = s.means == began || pending && s.means != counted && s.means != labelled && s.means != passes
		inPart = inPart || s.means == partial && !r.said[ran]
		switch s.means {
		case counted, labelled, tally, ran:
			if s.end != countedTo { // several signs can match one line
				tests.add(s.line, s.means == labelled || s.means == tally)
			}
			countedTo = s.end
			counts = counts || strings.ContainsAny(s.line, "0123456789")
		case units:
			files.add(s.line, false)
		}
		if s.means == counted || s.means == labelled || s.means == units || s.means == passes || s.means == isEmpty {
			summary = summary || s.means != isEmpty
			if s.unless != "" {
				whole, r.empty = whole && v.shows(s.unless), r.empty || v.cutStart
			}
		}
		if s.name != "" && len(names[s.sign]) < mostNames && !slices.Contains(names[s.sign], s.name) {
			// Runners name a test in several ways, so the names are taken from one.
			if names[s.sign] = append(names[s.sign], s.name); len(names[s.sign]) >= len(r.names) {
				r.names = names[s.sign]
			}
		}
		if s.file != "" && s.means == passes {
			r.passedFiles = append(r.passedFiles, s.file)
		} else if s.file != "" && len(r.files) < mostNames && !slices.Contains(r.files, s.file) {
			r.files = append(r.files, s.file)
		}
	}
	if plan, kept := planOf(all); kind == test && kept && !summary && !counts {
		tests, summary, counts, r.said[counted] = plan, true, true, true
	}
	lostStart := r.empty
	r.Counts, r.failedFiles = tests.counts(), int32(files.failed)
	r.failed, r.doubted = r.said[fails] || r.Failed > 0 || files.failed > 0, r.said[suggests]
	// Tape calls a run of no tests ok.
	some := r.Passed > 0 || r.said[passes] && !(r.said[tally] && hasPassCount(all)) || !counts && files.counts().Passed > 0
	r.passed = summary && some && whole && !r.failed && !pending && !inPart && !r.mayHideFailures(tests, v)
	// Node's "fail 0" alone does not say that nothing ran.
	allZero := counts && (r.said[counted] || r.said[tally] && !v.cutStart || r.said[ran] || tests.total > 0 || r.said[tally] && r.Skipped == 0 && r.said[labelled] && hasPassCount(all))
	r.empty = !some && !r.failed && !lostStart && whole && (r.said[isEmpty] || allZero)
	return r
}

// mayHideFailures reports whether a count of failures can be missing from summaries that show none.
func (r *reading) mayHideFailures(tests figures, v view) bool {
	return r.said[needsAbove] && !r.said[units] && (v.cutStart || v.greps != nil) ||
		r.said[closesList] && (v.fewLines || v.greps != nil && !v.shows("  1 failed")) ||
		// Node counts a test that timed out as cancelled, not as failed.
		r.said[tally] && (tests.passed+tests.failed+tests.skipped < tests.total || r.doubted && !v.shows("# cancelled 1"))
}

// planOf counts the results in plain TAP, and reports whether there is an "ok" for each test that was planned.
func planOf(all []seen) (f figures, kept bool) {
	for _, s := range all {
		switch {
		case s.means == plans:
			n, _ := strconv.Atoi(strings.TrimPrefix(s.line, "1.."))
			f.total += n
		case s.means == onePassed && strings.Contains(strings.ToLower(s.line), "# skip"):
			f.skipped++
		case s.means == onePassed:
			f.passed++
		}
	}
	return f, f.total > 0 && f.passed+f.skipped == f.total
}

func hasPassCount(all []seen) bool {
	return slices.ContainsFunc(all, func(s seen) bool { return s.means == tally && strings.Contains(s.line, " pass ") })
}
