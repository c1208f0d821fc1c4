package runners

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"taskreplay/tracker/internal/text"
)

// A Sign is one line of output that tells something.
type Sign struct {
	For   Kinds
	Means meaning
	// Hint is some text that every such line has, with "\n" for its start. Only then is the Pattern tried.
	Hint string
	// Pattern can capture the name of a test, and the file or package that it is in.
	Pattern string
	Sample  string
	// Unless is set where the line speaks for a part of the run only.
	// It is a line that a failure elsewhere would print after it.
	Unless string
}

type meaning uint8

const (
	counts          meaning = iota + 1 // a summary such as "2 failed, 3 passed"
	labelledCounts                     // a summary such as "Failed: 2, Passed: 3"
	oneLabelled                        // a count such as "pass 3", which is no summary by itself
	oneCount                           // the same, such as "Ran 3 tests"
	fileCounts                         // a summary that counts files or suites
	passes                             // a summary with no counts
	fails                              // the check has failed
	hintsAtFailure                     // it has failed, unless a summary says otherwise
	beginsSuite                        // some tests begin, whose summary is yet to come
	mayBePartial                       // the summary may not be all, unless a count stands before this line
	needsFileCounts                    // some failures show only in the count of files above this line
	followsFailures                    // the lines just above this one count and name any failures
	plansTests                         // TAP's number of tests
	passesPlanned                      // TAP's line for one of those
	notCompiled                        // what failed is the compiling, and no test
	namesPass                          // one test or file has passed
	namesSubtest                       // a part of a test has failed
	namesSource                        // a test has written a message, and the line says from which file
	foundNoTests                       // it had nothing to run
	exitsZero                          // a launcher's word for the status 0
	exitsNonZero                       // and for any other
	cannotRun                          // the runner is missing, or refused its options
	neverStarted                       // the same, from a runner that calls that a failure
	meanings                           // the number of them
)

func (m meaning) isSummary() bool {
	return m == counts || m == labelledCounts || m == fileCounts || m == passes
}

// Bounds on what is read and kept of an output
const (
	LongestLine = 1000 // bytes
	mostFailing = 20   // names
	mostPassing = 400
)

// A sighting is a line of output that is a sign.
type sighting struct {
	*Sign
	runner     *Runner
	line       string
	end        int // of the line, in the output
	name, file string
}

type compiledSign struct {
	*Sign
	runner  *Runner
	pattern func() *regexp.Regexp
}

var signsByHint = sync.OnceValue(func() *text.Finder[[]compiledSign] {
	f := &text.Finder[[]compiledSign]{}
	for _, r := range All {
		for i := range r.Signs {
			s := &r.Signs[i]
			f.Add(s.Hint, append(f.Value(s.Hint), compiledSign{s, r, text.Pattern(s.Pattern)}))
		}
	}
	return f
})

// An Output is what a command line printed, with the signs in it.
type Output struct {
	text      string
	sightings []sighting
}

// Scan finds, in one pass, the signs of some kinds of check.
func Scan(output string, wanted Kinds) *Output {
	o := &Output{text: output}
	output = "\n" + output
	lineEnd, line, passing := 0, "", 0
	var tried []*Sign // on this line
	signsByHint().Each(output, func(start, _ int, candidates []compiledSign) {
		if start >= lineEnd {
			from := strings.LastIndexByte(output[:start+1], '\n') + 1
			line, _, _ = strings.Cut(output[from:], "\n")
			lineEnd, tried = from+len(line), tried[:0]
			line = withoutLineNumber(strings.TrimRight(line, " "))
		}
		for _, s := range candidates {
			enough := s.Means == namesPass && passing > mostPassing
			if s.For&wanted == 0 || enough || len(line) > LongestLine || slices.Contains(tried, s.Sign) {
				continue
			}
			tried = append(tried, s.Sign)
			if groups := s.pattern().FindStringSubmatch(line); groups != nil {
				found := sighting{s.Sign, s.runner, line, lineEnd, s.group(groups, "name"), s.group(groups, "file")}
				if o.sightings = append(o.sightings, found); s.Means == namesPass {
					passing++
				}
			}
		}
	})
	return o
}

// withoutLineNumber takes off what grep -n puts before an indented line.
func withoutLineNumber(line string) string {
	if rest := strings.TrimLeft(line, "0123456789"); len(rest) < len(line) && strings.HasPrefix(rest, ":  ") {
		return rest[1:]
	}
	return line
}

func (s compiledSign) group(groups []string, name string) string {
	if i := s.pattern().SubexpIndex(name); i >= 0 {
		return strings.TrimSpace(groups[i])
	}
	return ""
}

// Speaker returns the runner whose summary or failure the output shows for a kind of check.
// It is nil if there is none, or if they are of several languages.
func (o *Output) Speaker(kind Kinds) (speaker *Runner) {
	for _, s := range o.sightings {
		tells := s.Means.isSummary() || s.Means == fails || s.Means == hintsAtFailure && s.name != ""
		if !tells || s.For&kind == 0 || s.runner.Language == "" || s.runner.Kinds&kind == 0 {
			continue
		}
		if speaker != nil && speaker.Language != s.runner.Language {
			return nil
		}
		if speaker == nil || s.Means.isSummary() {
			speaker = s.runner
		}
	}
	return speaker
}

// Shows reports whether the output proves that a command ran a kind of check which its name does not promise.
func (o *Output) Shows(kind Kinds, in *Invocation) bool {
	if kind != Test && in.Perhaps != IfAnyShows || in.Perhaps == Never {
		return false
	}
	for _, r := range All {
		if r.Kinds&kind != 0 && r.Report.isIn(o.text) {
			return true
		}
	}
	return slices.ContainsFunc(o.sightings, func(s sighting) bool {
		// The errors of TypeScript are a build's too, but without a build they are a type check's.
		own := s.For == kind || s.For == Types|Build && kind == Types && in.Kinds&Build == 0
		switch {
		case !own || in.Perhaps == IfTestsShow && s.runner == anyTestRunner:
			return false
		case s.Means == hintsAtFailure:
			return in.Perhaps == IfTestsHint
		case s.Means == oneLabelled || s.Means == oneCount || s.Means == beginsSuite:
			return in.Perhaps != IfTestsShow
		}
		return s.Means.isSummary() || s.Means == fails && (in.Perhaps != IfTestsShow || s.file+s.name != "")
	})
}
