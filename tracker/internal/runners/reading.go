package runners

import (
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/replay"
)

// A View is how much of a command's output reached the transcript.
type View struct {
	CutStart, CutEnd bool
	// Hidden is set if all of it is missing, or no one knows what.
	Hidden bool
	// FewLines is set if tail left too few for a failure to show above a summary.
	FewLines bool
	// Keeps, if set, reports whether a line would pass the filters that the output went through.
	Keeps func(line string) bool
	// LostSummary is set if what is missing may have had a summary of its own.
	LostSummary bool
}

// Complete reports whether a complaint would have shown, since the end is there and nothing is filtered.
func (v View) Complete() bool { return !v.Hidden && !v.CutEnd && v.Keeps == nil }

// shows reports whether a line at the end of the output would have reached the transcript.
func (v View) shows(line string) bool {
	return !v.Hidden && !v.CutEnd && (v.Keeps == nil || v.Keeps(line))
}

// Coverage is what an output says that a run of tests took in. Files are packages in Go.
type Coverage struct {
	// Failing and FailingFiles have the first few. Subtests are the parts that failed, and Sources the files
	// that spoke.
	Failing, FailingFiles, Subtests, Sources []string
	// AllFailing and AllFailingFiles are set if those lists are known to be whole.
	AllFailing, AllFailingFiles bool
	Passing, PassingFiles       []string
	// AllPassing and AllPassingFiles are set if the runner lists all that it ran, and the whole list is there.
	AllPassing, AllPassingFiles bool
	// AllCounted is set if the counts are those of the whole run.
	AllCounted bool
	// Uncompiled is set if no test failed, since none could be compiled.
	Uncompiled bool
	// Raced is set if what failed shows only under the race detector.
	Raced bool
}

// A Reading is what an output says of one kind of check.
type Reading struct {
	replay.Counts
	Coverage
	Failed bool // a summary says so
	Passed bool // a summary says so, and a failure would have shown
	Empty  bool // it found no test to run
	// Suspect is set if something hints at a failure.
	Suspect bool
	// Summed is set if there is a summary, which proves that it ran, and Counted if that has counts.
	Summed, Counted bool
	// ExitedZero and ExitedNonZero are a launcher's word on its status.
	ExitedZero, ExitedNonZero bool
	CannotRun                 bool
}

// A reader sums the signs of one kind of check.
type reader struct {
	Reading
	view         View
	said         [meanings]bool
	tests, files figures
	planned      figures // TAP's
	hasFigures   bool    // a line of counts has a number
	countedTo    int     // the end of the last such line
	pending      bool    // a suite began, and its summary is missing
	partial      bool    // another summary may be missing
	hidesFailure bool    // a line that a failure would print could not have shown
	lostPart     bool    // the summaries speak of parts, and the first are cut off
	hasPassCount bool
	namesBySign  map[*Sign][]string
	// namesSign and filesSign are those that gave the failing names and files.
	namesSign, filesSign *Sign
}

// Read says what the output shows of a kind of check, as far as a view of it can be trusted.
// If the runner is known, the signs of other languages do not count.
func (o *Output) Read(kind Kinds, by *Runner, v View) Reading {
	r := reader{view: v, partial: v.LostSummary}
	speaks := func(other *Runner) bool {
		return by == nil || by.Language == "" || other.Language == "" || other.Language == by.Language
	}
	for i := range o.sightings {
		if s := &o.sightings[i]; s.For&kind != 0 && speaks(s.runner) {
			r.note(s)
			r.noteNames(s)
		}
	}
	if plan := r.planned; !r.Summed && !r.hasFigures && plan.total > 0 && plan.passed+plan.skipped == plan.total {
		r.tests, r.Summed, r.hasFigures, r.said[counts] = plan, true, true, true
	}
	for _, other := range All {
		if !r.Summed && other.Kinds&kind != 0 && speaks(other) && other.Report.isIn(o.text) {
			r.noteReport(other.Report, kind, o.text)
		}
	}
	r.conclude()
	r.Raced = r.Failed && strings.Contains(o.text, "race detected") || strings.Contains(o.text, "WARNING: DATA RACE")
	return r.Reading
}

func (r *reader) note(s *sighting) {
	r.said[s.Means] = true
	switch s.Means {
	case counts, labelledCounts, oneLabelled, oneCount:
		if s.end != r.countedTo { // several signs can match one line
			r.tests.add(s.line, s.Means == labelledCounts || s.Means == oneLabelled)
		}
		r.countedTo, r.hasFigures = s.end, r.hasFigures || strings.ContainsAny(s.line, "0123456789")
		r.hasPassCount = r.hasPassCount || s.Means == oneLabelled && strings.Contains(s.line, " pass ")
	case fileCounts:
		r.files.add(s.line, false)
	case beginsSuite:
		r.pending = true
	case mayBePartial:
		r.partial = r.partial || !r.said[oneCount]
	case plansTests:
		n, _ := strconv.Atoi(strings.TrimPrefix(s.line, "1.."))
		r.planned.total += n
	case passesPlanned:
		if strings.Contains(strings.ToLower(s.line), "# skip") {
			r.planned.skipped++
		} else {
			r.planned.passed++
		}
	}
	if s.Means.isSummary() {
		r.Summed, r.pending = true, r.pending && s.Means == fileCounts
	}
	if s.Unless != "" {
		r.hidesFailure = r.hidesFailure || !r.view.shows(s.Unless)
		r.lostPart = r.view.CutStart
	}
}

// withName adds a name to a list that has room and lacks it. The name does not keep the output alive.
func withName(list []string, name string, most int) []string {
	if name == "" || len(list) >= most || slices.Contains(list, name) {
		return list
	}
	return append(list, strings.Clone(name))
}

func (r *reader) noteNames(s *sighting) {
	switch s.Means {
	case passes, passesPlanned, namesPass:
		if r.Passing = withName(r.Passing, s.name, mostPassing); s.name == "" {
			r.PassingFiles = withName(r.PassingFiles, s.file, mostPassing)
		}
	case namesSubtest:
		r.Subtests = withName(r.Subtests, s.name, mostFailing)
	case namesSource:
		r.Sources = withName(r.Sources, s.file, mostFailing)
	default:
		if r.FailingFiles = withName(r.FailingFiles, s.file, mostFailing); s.file != "" {
			r.filesSign = s.Sign
		}
		if s.name == "" {
			return
		}
		// Runners name a test in several ways, so the names are taken from the sign that has the most.
		if r.namesBySign == nil {
			r.namesBySign = map[*Sign][]string{}
		}
		names := withName(r.namesBySign[s.Sign], s.name, mostFailing)
		if r.namesBySign[s.Sign] = names; len(names) >= len(r.Failing) {
			r.Failing, r.namesSign = names, s.Sign
		}
	}
}

func (r *reader) noteReport(report *Report, kind Kinds, json string) {
	found, broken := report.read(json)
	r.Summed, r.said[fails] = true, r.said[fails] || broken
	// A filter such as jq can leave out the keys that tell of a failure.
	_, hasAll := sumUnder(report.Broken, json)
	r.hidesFailure = r.hidesFailure || !r.view.Complete() && (report.Broken != "" && !hasAll || kind != Test)
	if kind == Test {
		r.tests, r.hasFigures, r.said[counts] = found, true, true
	} else {
		r.said[passes] = true
	}
}

func (r *reader) conclude() {
	r.Counts, r.Counted = r.tests.counts(), r.said[counts]
	r.Failed = r.said[fails] || r.Counts.Failed > 0 || r.files.failed > 0
	r.Suspect = r.said[hintsAtFailure]
	r.ExitedZero, r.ExitedNonZero, r.CannotRun = r.said[exitsZero], r.said[exitsNonZero], r.said[cannotRun]
	if r.said[neverStarted] && r.Failing == nil && r.PassingFiles == nil {
		r.Failed, r.Suspect, r.CannotRun = false, false, true
	}
	ranSome := r.ranSome()
	r.Passed = r.Summed && ranSome && !r.Failed && !r.pending && !r.partial && !r.mayHideFailures()
	r.Empty = !ranSome && !r.Failed && !r.lostPart && !r.hidesFailure && (r.said[foundNoTests] || r.countsNone())

	r.concludeCoverage()
}

// concludeCoverage says which lists are whole: by a count, or since nothing could have hidden a line of them.
func (r *reader) concludeCoverage() {
	showsEvery := func(s *Sign) bool { return !r.view.CutStart && r.view.shows(s.Sample) }
	if failed := int(r.Counts.Failed); r.Failing != nil {
		r.AllFailing = failed > 0 && len(r.Failing) >= failed ||
			failed == 0 && len(r.Failing) < mostFailing && showsEvery(r.namesSign)
	}
	if failed := r.files.failed; r.FailingFiles != nil && len(r.FailingFiles) < mostFailing {
		r.AllFailingFiles = failed > 0 && len(r.FailingFiles) >= failed ||
			failed == 0 && (showsEvery(r.filesSign) || r.AllFailing && r.Counts.Failed > 0)
	}
	r.AllCounted = r.hasFigures && !r.lostPart && !r.view.CutEnd && r.view.Keeps == nil
	r.Uncompiled = r.said[notCompiled] && r.Failing == nil
	whole := r.view.Complete() && !r.view.CutStart
	r.AllPassing = whole && r.Passing != nil && len(r.Passing) < mostPassing
	r.AllPassingFiles = whole && r.PassingFiles != nil && len(r.PassingFiles) < mostPassing &&
		len(r.PassingFiles) >= r.files.passed
}

// ranSome reports whether the signs show anything that passed.
func (r *reader) ranSome() bool {
	// Tape calls a run of no tests ok, so a count of passes outranks that word.
	return r.Counts.Passed > 0 || r.said[passes] && !r.hasPassCount || !r.hasFigures && r.files.counts().Passed > 0
}

// countsNone reports whether the counts, in which nothing passed, are all of them. Node's "fail 0" alone is not.
func (r *reader) countsNone() bool {
	hasBothCounts := r.Skipped == 0 && r.said[labelledCounts] && r.hasPassCount
	nodeShowsAll := r.said[oneLabelled] && (!r.view.CutStart || hasBothCounts)
	return r.hasFigures && (r.said[counts] || r.said[oneCount] || r.tests.total > 0 || nodeShowsAll)
}

// mayHideFailures reports whether a count of failures can be missing from summaries that show none.
func (r *reader) mayHideFailures() bool {
	v, filtered := r.view, r.view.Keeps != nil
	lacksFileCounts := r.said[needsFileCounts] && !r.said[fileCounts] && (v.CutStart || filtered)
	lacksFailures := r.said[followsFailures] && (v.FewLines || filtered && !v.shows("  1 failed"))
	// Node counts a test that timed out as cancelled, not as failed.
	unaccounted := r.tests.passed+r.tests.failed+r.tests.skipped < r.tests.total
	lacksCancelled := r.said[oneLabelled] && (unaccounted || r.Suspect && !v.shows("# cancelled 1"))
	return r.hidesFailure || lacksFileCounts || lacksFailures || lacksCancelled
}

// SummaryCount returns how many different summaries of tests the output has.
func (o *Output) SummaryCount() int {
	found := map[*Sign]bool{}
	for _, s := range o.sightings {
		if s.For == Test && s.Means.isSummary() && s.Means != fileCounts {
			found[s.Sign] = true
		}
	}
	return len(found)
}
