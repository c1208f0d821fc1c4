package share

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"taskreplay/tracker/internal/redact"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/saved"
	"taskreplay/tracker/internal/summary"
	"taskreplay/tracker/internal/text"
)

// A ReviewSharer makes any number of exports of one review.
type ReviewSharer struct {
	// Progress, if set, is told how far an export has come.
	Progress func(done, total int)

	review *replay.Review
	runs   []SessionRun
	wholes []*Sharer // one for each run
	known  *redact.Known
	// The first export that hides secrets goes over the steps twice.
	done, total int
}

// OfReview returns a ReviewSharer for a review and the run of each of its sessions. The review must have been made
// from transcripts that were opened with Whole.
func OfReview[R SessionRun](review *replay.Review, runs []R) *ReviewSharer {
	s := &ReviewSharer{review: review}
	for _, r := range runs {
		s.runs, s.wholes = append(s.runs, r), append(s.wholes, s.sharerOf(r))
	}
	return s
}

// sharerOf returns a Sharer whose steps count towards the review's progress.
func (s *ReviewSharer) sharerOf(r Run) *Sharer {
	return &Sharer{run: r, Progress: func(int, int) {
		if s.done++; s.Progress != nil {
			s.Progress(s.done, s.total)
		}
	}}
}

// Make exports the review.
func (s *ReviewSharer) Make(o Options) (*Export, error) {
	if extensions[o.Format] == "" {
		return nil, fmt.Errorf("a review has no format %q", o.Format)
	} else if s.review.Detail != "" {
		return nil, errors.New("this review is an export already; send the file that it came from")
	}
	e := &Export{}
	o.Detail, o.View = cmp.Or(o.Detail, replay.DetailActivity), nil
	review, sessions, err := s.choose(o)
	if err != nil {
		return nil, err
	}
	redactor, err := s.redactorFor(o, sessions)
	if err != nil {
		return nil, err
	}
	shared := copyOf(newCopier(nil, o, redactor), review)
	shared.Detail, shared.Redacted = o.Detail, !o.NoRedact
	if o.Format != "agent-trace" {
		if err := s.addReplays(&shared, sessions, o, redactor); err != nil {
			return nil, err
		}
		e.Preview = s.preview(&shared)
	}
	e.Name, e.Hidden = reviewFileName(shared.Name, o.Format), redactor.Hidden()
	e.Warnings = append(untrackedFiles(&shared, o), unmatched(redactor)...)
	e.Content, err = renderReview(&shared, o)
	return e, err
}

// untrackedFiles warns of files that the author may never have meant to be part of the change.
func untrackedFiles(r *replay.Review, o Options) []string {
	var names []string
	for _, f := range r.Files {
		if f.Untracked && f.Hunks != nil {
			names = append(names, f.Path)
		}
	}
	if names == nil || o.Format != "html" && o.Format != "json" {
		return nil
	}
	return []string{fmt.Sprintf("This export has the content of %s not added to git: %s.",
		text.Count(len(names), "file"), strings.Join(firstFew(names, 6), ", "))}
}

// choose returns what may travel of the review and of each session, before any of it is reduced or redacted.
func (s *ReviewSharer) choose(o Options) (review replay.Review, sessions []*Sharer, err error) {
	review = *s.review
	review.Answer = slices.Clone(review.Answer)
	for i, whole := range s.runs {
		if err := whole.Measure(); err != nil {
			return review, nil, err
		} else if o.WholeSessions {
			sessions = append(sessions, s.wholes[i])
			continue
		}
		p, err := partOf(whole, &review, &review.Sessions[i])
		if err != nil {
			return review, nil, err
		}
		for j := range review.Answer {
			if l := &review.Answer[j]; l.Session == review.Sessions[i].ID {
				l.SummaryLine = p.narrow(l.SummaryLine)
			}
		}
		sessions = append(sessions, s.sharerOf(p))
	}
	return review, sessions, nil
}

// redactorFor returns the Redactor of an export. The first that hides secrets learns those of the change and of all
// the sessions, whole, since one can announce what stands bare in another.
func (s *ReviewSharer) redactorFor(o Options, sessions []*Sharer) (*redact.Redactor, error) {
	if s.done, s.total = 0, countSteps(sessions); o.NoRedact {
		return redact.New(nil, o.Words), nil
	}
	if s.known == nil {
		s.total += countSteps(s.wholes)
		known := &redact.Known{}
		for _, whole := range s.wholes {
			if err := whole.learn(known); err != nil {
				return nil, err
			}
		}
		copyOf(newCopier(nil, Options{Detail: replay.DetailFull}, known.Learner()), *s.review)
		s.known = known
	}
	return redact.New(s.known, o.Words), nil
}

func countSteps(sessions []*Sharer) (steps int) {
	for _, s := range sessions {
		steps += len(s.run.Replay().Steps)
	}
	return steps
}

// addReplays gives a review's copy that of each session, and what is told from it.
func (s *ReviewSharer) addReplays(to *replay.Review, sessions []*Sharer, o Options, redactor *redact.Redactor) error {
	for i, session := range sessions {
		original := *session.run.Replay()
		original.Name = "" // the end of its path on disk
		c := newCopier(&original, o, redactor)
		if c.outline = o.Format == "md"; o.Quote && withActivity(c) {
			c.quoted = reasonsIn(&original, s.review, &s.review.Sessions[i])
		}
		r, err := session.copyWith(c)
		if err != nil {
			return err
		}
		r.Summary, r.Story = summary.Of(r), summary.Story(r)
		retell(&to.Sessions[i], r)
		to.Replays = append(to.Replays, *r)
	}
	return nil
}

// reasonsIn returns the steps that say why a session wrote its lines: each prompt, and the last reply before each edit.
func reasonsIn(r *replay.Replay, review *replay.Review, session *replay.Session) map[int]bool {
	steps := map[int]bool{}
	for _, p := range session.Prompts {
		steps[p.Step] = r.Steps[p.Step-1].Kind == replay.PromptStep
	}
	for edit := range stepsThatWrote(review, session) {
		for step := edit - 1; step > 0 && r.Steps[step-1].Kind != replay.PromptStep; step-- {
			if said := &r.Steps[step-1]; said.Kind == replay.ReplyStep && said.Agent == r.Steps[edit-1].Agent {
				steps[step] = true
				break
			}
		}
	}
	return steps
}

func stepsThatWrote(review *replay.Review, session *replay.Session) map[int]bool {
	steps := map[int]bool{}
	for i := range review.Files {
		for _, o := range review.Files[i].Origins {
			if o.Session == session.ID {
				steps[o.Step] = true
			}
		}
	}
	return steps
}

// retell gives a session its titles and loose ends from its copy. Those of the original were cut before any redaction,
// and quote more than some details allow.
func retell(s *replay.Session, from *replay.Replay) {
	s.Title = from.Outcome.Title
	for i := range s.Prompts {
		p := &s.Prompts[i]
		if p.Number > len(from.Story) {
			return // there is no story without activity
		}
		p.Title = from.Story[p.Number-1].Title
		for _, l := range from.Story[p.Number-1].Lines {
			if l.Topic == replay.LooseEndTopic {
				s.LooseEnds = append(s.LooseEnds, l)
			}
		}
	}
}

// preview says which chapters of each session travel.
func (s *ReviewSharer) preview(shared *replay.Review) string {
	var out strings.Builder
	for i, session := range shared.Sessions {
		r, words := &shared.Replays[i], "all of it"
		if slices.ContainsFunc(r.Notices, func(n replay.Notice) bool { return n.Kind == replay.PartNotice }) {
			words = fmt.Sprintf("%s of %d", promptsInWords(session.Prompts), len(s.runs[i].Replay().Chapters))
			if n := citedChecks(r, session.Prompts, s.runs[i].Replay()); n > 0 {
				words += ", and " + text.Count(n, "check") + " from the others"
			}
		}
		title := only(session.Title != "", " (“"+text.Clip(session.Title, 60)+"”)")
		fmt.Fprintf(&out, "Session %s%s: %s\n", session.Label, title, words)
	}
	return out.String()
}

// citedChecks counts the checks of a shared session that lie outside some prompts of the whole.
func citedChecks(shared *replay.Replay, prompts []replay.SessionPrompt, whole *replay.Replay) (n int) {
	for i := range shared.Steps {
		holdsIt := func(p replay.SessionPrompt) bool { return p.Number == whole.ChapterAt(i+1)+1 }
		if shared.Steps[i].Check != nil && !slices.ContainsFunc(prompts, holdsIt) {
			n++
		}
	}
	return n
}

// promptsInWords returns "prompts 2, 3 and 5".
func promptsInWords(prompts []replay.SessionPrompt) string {
	var numbers []string
	for _, p := range prompts {
		numbers = append(numbers, text.Number(p.Number))
	}
	if last := len(numbers) - 1; last > 0 {
		return "prompts " + strings.Join(numbers[:last], ", ") + " and " + numbers[last]
	}
	return "prompt " + strings.Join(numbers, "")
}

var (
	extensions = map[string]string{
		"html": ".review.html", "md": ".review.md", "json": ".review.json", "agent-trace": ".trace.json",
	}
	nameWord = text.Pattern(`[\pL\pN]+`)
)

func reviewFileName(change, format string) string {
	const mostWords = 6
	stem := strings.Join(nameWord().FindAllString(change, mostWords), "-")
	if stem == "" || strings.Contains(change, "[hidden ") {
		stem = "change"
	}
	return stem + extensions[format]
}

func renderReview(r *replay.Review, o Options) ([]byte, error) {
	switch o.Format {
	case "html":
		page, err := saved.ReviewHTML(r, o.Viewer)
		return []byte(page), err
	case "md":
		return reviewComment(r), nil
	case "agent-trace":
		data, err := text.JSON(traceOf(r, o.Version, time.Now()))
		return append(data, '\n'), err
	}
	data, err := saved.ReviewJSON(r)
	return append(data, '\n'), err
}
