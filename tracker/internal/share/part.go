package share

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/replay"
)

// A SessionRun is the run of one of a review's sessions.
type SessionRun interface {
	Run
	Diff(scope replay.Scope, texts bool) ([]replay.FileDiff, error)
}

// A part is what a shared review holds of a session: the chapters that wrote a line of the change. The others may be
// about anything, so they stay behind. Its Replay is built up from nothing, so a field that no code here copies is
// not shared. Steps keep their numbers, and one that stays behind is empty.
type part struct {
	run     SessionRun
	whole   *replay.Replay // of all of the session
	session *replay.Session
	own     replay.Replay // of the part
	// kept is true of each step that is shared, by its number from 1.
	kept []bool
	// cited has the steps that are not kept, but ran a check that the review rests on. See addCitedChecks.
	cited map[int]bool
	// bare has the kept steps that are shared without their bodies.
	bare map[int]bool
}

func (p *part) Replay() *replay.Replay           { return &p.own }
func (p *part) Measure() error                   { return nil }
func (p *part) Diffs() ([]replay.NetDiff, error) { return p.own.Diffs, nil }

func (p *part) Body(step int) (replay.Body, error) {
	if !p.kept[step] || p.bare[step] {
		return replay.Body{}, nil
	}
	return p.run.Body(step)
}

// partOf returns the part of a measured run that bears on a change.
func partOf(r SessionRun, review *replay.Review, session *replay.Session) (*part, error) {
	whole := r.Replay()
	p := &part{
		run: r, whole: whole, session: session,
		kept: make([]bool, len(whole.Steps)+1), cited: map[int]bool{}, bare: map[int]bool{},
		own: replay.Replay{
			Producer: whole.Producer, AgentName: whole.AgentName, Steps: make([]replay.Step, session.Last),
		},
	}
	p.chooseSteps(stepsThatWrote(review, session))
	p.addSteps()
	p.addChapters()
	p.addTasks()
	p.addJobs()
	p.addFindings()
	p.addOutcome()
	p.addNotices()
	p.addCitedChecks(review)
	return p, p.addDiffs()
}

func (p *part) hasEveryChapter() bool { return len(p.session.Prompts) == len(p.whole.Chapters) }

// addChapters adds the chapters up to the last step. Of one that stays behind, only its place is told.
func (p *part) addChapters() {
	for _, c := range p.whole.Chapters {
		beginsIt := func(prompt replay.SessionPrompt) bool { return prompt.Step == c.Step }
		if c.Step > len(p.own.Steps) {
			break
		} else if !slices.ContainsFunc(p.session.Prompts, beginsIt) {
			c = replay.Chapter{Step: c.Step, Last: min(c.Last, len(p.own.Steps)), Withheld: true}
		}
		c.Claims = among(p, c.Claims, func(c replay.Claim) int { return c.Step })
		c.Remarks = among(p, c.Remarks, func(r replay.Remark) int { return r.Step })
		c.Deliveries = among(p, c.Deliveries, func(d replay.Delivery) int { return d.Step })
		p.own.Chapters = append(p.own.Chapters, c)
	}
}

// among returns the items whose steps are kept.
func among[T any](p *part, all []T, stepOf func(T) int) (kept []T) {
	for _, item := range all {
		if p.kept[stepOf(item)] {
			kept = append(kept, item)
		}
	}
	return kept
}

// addJobs adds the jobs that kept steps started. One whose end stays behind is shown as still running.
func (p *part) addJobs() {
	p.own.Jobs = among(p, p.whole.Jobs, func(j replay.Job) int { return j.Started })
	for i := range p.own.Jobs {
		if job := &p.own.Jobs[i]; !p.kept[job.Ended] {
			job.Status, job.Summary, job.Ended = replay.JobRunning, "", 0
		}
	}
}

// addFindings adds the findings that rest on kept steps alone. A finding calls its task by the task's last subject,
// so the task's last change must be kept too.
func (p *part) addFindings() {
	ended := map[string]bool{"": true}
	for _, t := range p.whole.Tasks {
		ended[t.Key] = p.kept[t.Revisions[len(t.Revisions)-1].Step]
	}
	shared := p.taskKeys()
	for _, f := range p.whole.Findings {
		if p.kept[f.Step] && p.kept[cmp.Or(f.Cause, f.Step)] && ended[f.Task] && (f.Task == "" || shared[f.Task]) {
			p.own.Findings = append(p.own.Findings, f)
		}
	}
}

// addOutcome tells the part as if it were the run, with the verdicts that the review gives its session.
func (p *part) addOutcome() {
	whole, o := &p.whole.Outcome, &p.own.Outcome
	*o = replay.Outcome{
		Ending: replay.Unrecorded, Summary: "part of a session", Start: whole.Start, Model: whole.Model,
		PricesDate: whole.PricesDate, Tests: p.session.Tests, Checks: p.session.Checks,
	}
	o.Done, _, o.Total = replay.Progress(p.own.StatesAt(len(p.own.Steps)))
	for _, c := range p.own.Chapters {
		if c.Withheld {
			continue
		}
		if prompt := &p.own.Steps[c.Step-1]; o.Request == nil && prompt.Kind == replay.PromptStep {
			o.Request = cmp.Or(c.Request, &replay.Excerpt{Step: c.Step, Text: prompt.Title})
			o.Title = prompt.Title
		}
		if c.Usage != nil {
			o.Usage = new(cmp.Or(o.Usage, &replay.Usage{}).Plus(*c.Usage))
		}
		o.Reply, o.Deliveries = c.Gist, append(o.Deliveries, c.Deliveries...)
		o.ActiveMS, o.DurationMS = o.ActiveMS+c.Work.DurationMS, o.DurationMS+c.Work.DurationMS
	}
	if p.session.Last == len(p.whole.Steps) { // these were judged at the run's end
		o.Claims = among(p, whole.Claims, func(c replay.Claim) int { return c.Step })
		o.Suites = among(p, whole.Suites, func(v replay.Verdict) int { return v.Step })
	}
	if p.hasEveryChapter() {
		o.Title, o.Request, o.Ending, o.Summary = whole.Title, whole.Request, whole.Ending, whole.Summary
		o.DurationMS, o.ActiveMS = whole.DurationMS, whole.ActiveMS
		o.CostUSD, o.EstimatedUSD = whole.CostUSD, whole.EstimatedUSD
	}
}

func (p *part) addNotices() {
	if !p.hasEveryChapter() {
		message := "Only what wrote a line of the change is shared: " + promptsInWords(p.session.Prompts) + "."
		p.own.Notices = []replay.Notice{{Kind: replay.PartNotice, Message: message}}
	}
	for _, n := range p.whole.Notices {
		p.own.Notices = append(p.own.Notices, replay.Notice{Kind: n.Kind, Message: n.Message})
	}
}
