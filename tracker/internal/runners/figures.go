package runners

import (
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/replay"
)

// figures are the counts in some summaries. Those that are not given are 0.
type figures struct{ passed, failed, skipped, total int }

// The words beside a number in a summary
const (
	passedWords  Words = "passed passing pass succeeded success xfailed xpassed"
	failedWords  Words = "failed failing fail fails failure failures error errors cancelled timed"
	skippedWords Words = "skipped skip skips pending ignored todo todos incomplete"
	totalWords   Words = "total test tests example examples run runs spec specs"
)

// largestCount keeps sums within a Replay's numbers.
const largestCount = 1e7

// add reads the counts in a line. A word belongs to the number before it, or if they are labelled to the one after.
func (f *figures) add(line string, labelled bool) {
	words := strings.FieldsFunc(strings.ToLower(line), func(c rune) bool {
		return strings.ContainsRune(" \t,;:=|()!{}\"", c)
	})
	total := 0
	for i, word := range words {
		n, err := strconv.Atoi(strings.TrimSuffix(word, "."))
		if err != nil || n > largestCount {
			continue
		}
		switch label := labelOf(words, i, labelled); {
		case passedWords.Has(label):
			f.passed += n
		case failedWords.Has(label):
			f.failed += n
		case skippedWords.Has(label):
			f.skipped += n
		case totalWords.Has(label):
			total = n
		}
	}
	f.total += total
}

// labelOf returns the word that says what the number at an index counts.
func labelOf(words []string, at int, labelled bool) string {
	after := append(slices.Clone(words[at+1:min(len(words), at+3)]), "", "")
	switch {
	case labelled && at > 1 && words[at-2] == "expected": // expected failures=1
		return ""
	case labelled && at > 0:
		return words[at-1]
	case at > 0 && words[at-1] == "of": // out of 3
		return "total"
	case strings.HasPrefix(after[0], "test") && (after[1] == "passed" || after[1] == "failed"): // 3 tests passed
		return after[1]
	}
	return after[0]
}

func (f figures) counts() replay.Counts {
	if f.passed == 0 {
		f.passed = max(0, f.total-f.failed-f.skipped)
	}
	bounded := func(n int) int32 { return int32(min(n, 10*largestCount)) }
	return replay.Counts{Passed: bounded(f.passed), Failed: bounded(f.failed), Skipped: bounded(f.skipped)}
}

// A Report says under which keys a runner's JSON has its counts. The keys are searched
// for as text, since a report is often cut, or stands among other output.
type Report struct {
	// Marks are keys that together only this runner's report has.
	Marks                          Words
	Passed, Failed, Skipped, Total Words
	// Broken count what else fails a run, such as a file that could not be loaded.
	Broken Words
}

func (r *Report) isIn(output string) bool {
	if r == nil || !strings.Contains(output, `":`) {
		return false
	}
	for key := range strings.FieldsSeq(string(r.Marks)) {
		if _, found := sumUnder(Words(key), output); !found {
			return false
		}
	}
	return true
}

// sumUnder adds up the numbers that some JSON has under any of some keys.
func sumUnder(keys Words, json string) (sum int, found bool) {
	for key := range strings.FieldsSeq(string(keys)) {
		for rest, more := json, true; more; {
			_, rest, more = strings.Cut(rest, `"`+key+`":`)
			value := strings.TrimLeft(rest, " ")
			digits := value[:len(value)-len(strings.TrimLeft(value, "0123456789"))]
			if n, err := strconv.Atoi(digits); err == nil && n <= largestCount {
				sum, found = sum+n, true
			}
		}
	}
	return sum, found
}

// read returns the counts of a report, and whether something else failed the run.
func (r *Report) read(json string) (f figures, broken bool) {
	f.passed, _ = sumUnder(r.Passed, json)
	f.failed, _ = sumUnder(r.Failed, json)
	f.skipped, _ = sumUnder(r.Skipped, json)
	f.total, _ = sumUnder(r.Total, json)
	others, _ := sumUnder(r.Broken, json)
	return f, others > 0
}
