package review

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/text"
)

// chaptersOf cuts a run at each of the user's prompts, and judges each part.
func chaptersOf(known *evidence.Facts, main *ledger, time *clock) (chapters []replay.Chapter) {
	starts := chapterStarts(known)
	for i, first := range starts {
		last := len(known.Steps)
		if i+1 < len(starts) {
			last = starts[i+1] - 1
		}
		c := judgeChapter(known.Span(replay.Span{first, beforeRewind(known, first, last)}))
		// What comes after the last reply, such as /model or /compact, can come hours later.
		worked := c.Last
		for worked > first && isAside(&known.Steps[worked-1]) {
			worked--
		}
		c.Work = replay.Work{Spans: []replay.Span{{first, c.Last}}, DurationMS: time.between(first, worked)}
		main.total(&c.Work)
		chapters = append(chapters, c)
	}
	return chapters
}

// chapterStarts returns the steps of the prompts, and before them that of any work which no prompt precedes.
func chapterStarts(known *evidence.Facts) []int {
	first := 1 + slices.IndexFunc(known.Steps, func(s replay.Step) bool { return !isAside(&s) || s.Agent > 0 })
	if first == 0 || known.Steps[first-1].Kind == replay.PromptStep {
		return known.Prompts
	}
	return append([]int{first}, known.Prompts...)
}

func isAside(s *replay.Step) bool {
	return s.Kind == replay.MessageStep || s.Kind == replay.CompactionStep || s.Kind == replay.JobStep
}

// beforeRewind returns where a chapter ends. A rewind is no part of the chapter that it takes back, so that the
// story can tell what had been done.
func beforeRewind(known *evidence.Facts, first, last int) int {
	for _, w := range known.Rewinds {
		if first < w.Step && w.Step <= last && !slices.ContainsFunc(known.Steps[w.Step:last], isNoAside) {
			return w.Step - 1
		}
	}
	return last
}

func isNoAside(s replay.Step) bool { return !isAside(&s) }

func judgeChapter(s *evidence.Span) replay.Chapter {
	reply := s.Reply()
	c := replay.Chapter{
		Step: s.First, Last: s.Last, Reply: reply.Step, Gist: excerpt(s.Facts, reply),
		Tests: s.Verdict(replay.TestCheck), Checks: otherChecks(s),
		Remarks: shortenedRemarks(s.Facts, s.Remarks()), Deliveries: s.Deliveries(),
	}
	for _, prompt := range evidence.Within(s, s.LeadIns, func(said facts.Said) int { return said.Step }) {
		words := text.Line(strings.Join(strings.Fields(strings.ReplaceAll(prompt.Text, "```", "")), " "))
		c.Request = &replay.Excerpt{Step: prompt.Step, Text: shortened(s.Facts, words)}
	}
	return c
}

func shortenedRemarks(known *evidence.Facts, all []replay.Remark) []replay.Remark {
	for i := range all {
		r := &all[i]
		r.Quote, r.Question = shortened(known, text.Line(r.Quote)), shortened(known, text.Line(r.Question))
	}
	return all
}

// readReplies gives some chapters the claims and caveats of their replies.
func readReplies(known *evidence.Facts, chapters []replay.Chapter) {
	for i := range chapters {
		c := &chapters[i]
		s := known.Span(replay.Span{c.Step, c.Last})
		c.Claims, c.Remarks = s.ClaimsAsMade(), append(shortenedRemarks(known, s.Caveats()), c.Remarks...)
		slices.SortStableFunc(c.Remarks, func(a, b replay.Remark) int { return a.Step - b.Step })
	}
}

// readAtOnce is how many bytes of replies a Sketch reads in full. All but the longest sessions have fewer.
const readAtOnce = 100_000

// firstToRead returns the index of the chapter from which a Sketch reads the replies: the first, or else the last.
func firstToRead(known *evidence.Facts, r *replay.Replay) int {
	size := 0
	for _, reply := range known.Replies {
		size += len(reply.Text)
	}
	if size > readAtOnce {
		return max(0, len(r.Chapters)-1)
	}
	return 0
}
