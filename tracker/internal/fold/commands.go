package fold

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
	"time"
)

// commands is what is followed from one command to the next.
type commands struct {
	// dir is where the main agent's shell stands, as seen from the project.
	dir string
	// inBackground has the checks that went on as jobs, by the job's id.
	inBackground map[string]backgroundCheck
	testsFailed  bool        // since all of them last passed
	logged       loggedCheck // the latest command, if it is one
	// parsed has some recent short lines. About half of an agent's are ones that it has run before.
	parsed map[string]*check.Line
}

func (c *commands) parse(text string) *check.Line {
	const most, longest = 200, 500
	line := c.parsed[text]
	if line == nil {
		if line = check.Parse(text); len(c.parsed) == most {
			clear(c.parsed)
		}
		if len(text) <= longest {
			c.parsed[text] = line
		}
	}
	return line
}

type backgroundCheck struct {
	step int
	line *check.Line
}

// mostWrites bounds the files that are kept of one command.
const mostWrites = 32

// commandEnded records what a command's result says of its end, and what its line did.
func (b *Builder) commandEnded(call *call, res *event.Result, answer event.Answer, ended int64) {
	s, c := &b.steps[call.step-1], b.facts.Details[call.step-1].Command
	c.Failed, c.Touches = res.Fault == replay.Failed, res.Touches
	switch {
	case res.Fault == replay.Refused:
		c.State = facts.Refused
		return
	case res.Job != nil:
		c.State, c.Job, s.Background = facts.Background, res.Job.ID, true
	case res.Fault != "" && res.Exit == 0:
		c.State = facts.Broke
	case res.ExitUnknown:
		c.State, s.ExitUnknown = facts.Ran, true
	default:
		c.State, c.Exit, s.Exit = facts.Exited, res.Exit, int32(res.Exit)
	}
	line := b.commands.parse(call.Title)
	if call.Dir != "" {
		c.Dir = b.outcome.inProject("", call.Dir)
	} else if call.agent == 0 {
		c.Dir = b.commands.dir
	}
	if call.KeepsDir && call.agent == 0 && c.State == facts.Exited && c.Exit == 0 && line.Dir != "" {
		// A shell that leaves the project is put back.
		if b.commands.dir = b.outcome.inProject(c.Dir, line.Dir); shell.IsAbsolute(b.commands.dir) || strings.HasPrefix(b.commands.dir, "..") {
			b.commands.dir = ""
		}
	}
	end := check.Ending{Exited: c.State == facts.Exited, Exit: c.Exit, Output: sync.OnceValue(answer.Output), Cut: res.Cut || c.State == facts.Broke}
	if c.State == facts.Background {
		end.Output = nil
	} else if call.time > 0 && ended > call.time {
		end.Took = time.Duration(ended-call.time) * time.Millisecond
	}
	b.testsRewritten(call.step, line.Effects)
	if b.judge(call.step, line, end); c.State == facts.Background && s.Check != nil {
		b.commands.inBackground[c.Job] = backgroundCheck{call.step, line}
	}
	b.followLog(call, line, res, end)
	resolve := func(name string) string { return b.outcome.inProject(c.Dir, name) }
	c.Probe, c.Risk = c.Failed && line.IsProbe(), line.Risk(resolve)
	c.Stash, c.Rewrites = line.Stash(), line.Merges() && end.Output != nil && merged().MatchString(end.Output())
	for _, e := range line.Effects {
		c.Rewrites = c.Rewrites || !c.Failed && e.Op == shell.Alter && (e.Path == "**" || e.Path == shell.Unknown) && e.By.NamesItsTargets()
		w := facts.Write{Op: e.Op, Path: strings.Clone(resolve(e.Path))}
		if e.From != "" {
			w.From = strings.Clone(resolve(e.From))
		}
		if len(c.Writes) < mostWrites && len(w.Path)+len(w.From) < longestPath {
			c.Writes = append(c.Writes, w)
		}
	}
	b.weight += len(c.Writes)
	for _, d := range line.Deliveries() {
		b.delivered(call.step, d, line, end)
	}
}

// judge gives a step its check, if its line runs one.
func (b *Builder) judge(step int, line *check.Line, end check.Ending) {
	s, c := &b.steps[step-1], b.facts.Details[step-1].Command
	if s.Check, c.Runs = line.Judge(end); s.Check != nil {
		s.Check.Failing = slices.Clone(s.Check.Failing)
		for i, name := range s.Check.Failing {
			s.Check.Failing[i] = b.Shorten(name)
		}
	}
	for i := range c.Runs {
		r := &c.Runs[i]
		r.Command = b.Shorten(r.Command)
		r.Selection.Dir = b.outcome.inProject(c.Dir, r.Selection.Dir)
		if r.Kind == replay.TestCheck && (r.Result == replay.CheckFailed || r.Result == replay.CheckPassed && !r.Selection.Narrow()) {
			b.commands.testsFailed = r.Result == replay.CheckFailed
		}
	}
}

// jobEnded judges a check that ran in the background, by its status alone.
func (b *Builder) jobEnded(j *job) {
	waiting, ok := b.commands.inBackground[j.ID]
	if delete(b.commands.inBackground, j.ID); ok && j.Status != replay.JobStopped {
		end := check.Ending{Exited: true}
		if j.Status == replay.JobFailed {
			end.Exit = 1
		}
		b.judge(waiting.step, waiting.line, end)
	}
}

var (
	// receipts are what git and its hosts print when a delivery has gone through.
	receipts = map[shell.DeliveryKind]func() *regexp.Regexp{
		shell.Commit:      text.Pattern(`(?m)^\[[^\]\n]+ ([0-9a-f]{7,})\] `),
		shell.Push:        text.Pattern(`(?m)^ [ *+] (?:\[new \w+\]|[0-9a-f]+\.\.\.?[0-9a-f]+) +\S+ -> \S+()`),
		shell.PullRequest: text.Pattern(`(?m)^(https://\S+/(?:pull|merge_requests)/\d+)\s*$`),
	}
	merged = text.Pattern(`(?m)^(?:Auto-merging |Merge made by |Successfully rebased )`)
	rebuff = text.Pattern(`nothing (?:added )?to commit|no changes added|Everything up-to-date|\[(?:remote )?rejected\]|(?m)^(?:fatal|error): |already exists`)
)

func (b *Builder) delivered(step int, d shell.Delivery, line *check.Line, end check.Ending) {
	output := ""
	if end.Output != nil {
		output = end.Output()
	}
	made := replay.Delivery{Kind: string(d.Kind), Step: step, Name: b.Shorten(d.Name)}
	earlier := 0 // of the kind, in this line
	for i := len(b.facts.Deliveries) - 1; i >= 0 && b.facts.Deliveries[i].Step == step; i-- {
		if b.facts.Deliveries[i].Kind == made.Kind {
			earlier++
		}
	}
	switch found := receipts[d.Kind]().FindAllStringSubmatch(output, earlier+1); {
	case len(found) > earlier && !(d.Kind == shell.PullRequest && strings.Contains(output, "already exists")):
		made.Ref = b.Shorten(found[earlier][1])
	case end.Exited && end.Exit == 0 && slices.Contains(line.Succeeded, d.By) && !strings.Contains(output, "Everything up-to-date"):
	case rebuff().MatchString(output) || end.Exit != 0 && slices.Contains(line.Suspects, d.By):
		return
	default:
		made.Unconfirmed = true
	}
	b.facts.Deliveries = append(b.facts.Deliveries, made)
}
