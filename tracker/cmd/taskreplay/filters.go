package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	xterm "golang.org/x/term"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

// Filters are the arguments of the commands that take many runs.
type Filters struct {
	Folders   []string `arg:"" optional:"" name:"folder" help:"Where to look. The default is where the agents save their sessions."`
	Grep      string   `placeholder:"TEXT" help:"Keep the runs with this text in a prompt, a reply, a command or an edit, in any letter case."`
	Outputs   bool     `help:"Let --grep look in outputs, thinking and all the rest too."`
	Changed   string   `placeholder:"PATH" help:"Keep the runs that changed this file. The end of its path is enough."`
	Branch    string   `placeholder:"NAME" help:"Keep the runs that were on this branch."`
	Search    string   `placeholder:"WORDS" help:"Keep the runs with all these words in their title, project, agent, branches or path."`
	Project   string   `placeholder:"TEXT" help:"Keep the runs with this text in their project's folder."`
	Agent     string   `placeholder:"NAME" help:"Keep the runs of this agent, such as codex."`
	Model     string   `placeholder:"NAME" help:"Keep the runs that used this model, named as stats does."`
	Since     period   `placeholder:"WHEN" help:"Keep the runs that were active then or later, as in 2026-03-01, yesterday, 7d or 12h."`
	Until     period   `placeholder:"WHEN" help:"Keep the runs that began then or earlier."`
	NeedsLook bool     `help:"Keep the runs with a warning, untested code, a changed test, a claim that is not backed, or damage."`

	PassedOver bool `help:"Name each file that gave no run, and say why."`
}

// A period is a whole day in local time, or a moment.
type period struct{ start, end time.Time }

func (p *period) UnmarshalText(words []byte) error {
	daysAgo := slices.Index([]string{"today", "yesterday"}, string(words))
	if days, isDays := strings.CutSuffix(string(words), "d"); isDays {
		if n, err := strconv.Atoi(days); err == nil {
			words = fmt.Appendf(nil, "%dh", 24*n)
		}
	} else if daysAgo >= 0 {
		words = time.Now().AddDate(0, 0, -daysAgo).AppendFormat(nil, time.DateOnly)
	}
	if day, err := time.ParseInLocation(time.DateOnly, string(words), time.Local); err == nil {
		*p = period{day, day.AddDate(0, 0, 1)}
	} else if moment, err := time.ParseInLocation("2006-01-02 15:04", string(words), time.Local); err == nil {
		*p = period{moment, moment.Add(time.Minute)}
	} else if ago, err := time.ParseDuration(string(words)); err == nil {
		*p = period{time.Now().Add(-ago), time.Now().Add(-ago)}
	} else {
		return fmt.Errorf(`%q is not a time such as 2026-03-01, "2026-03-01 22:00", yesterday, 7d or 12h`, words)
	}
	return nil
}

// read returns the runs that pass the filters, and the number of the others. It adds its query to what is wanted.
func (f *Filters) read(c *console, wants library.Wants) (kept *library.Table, others int, err error) {
	if f.Folders == nil {
		if f.Folders, err = homes(); err != nil {
			return nil, 0, err
		}
	}
	shelf, err := library.Shelve(f.Folders, c.storedSessions, c.sayProblem)
	if err != nil {
		return nil, 0, withoutOperation(err)
	}
	wants.Query = run.Query{Text: strings.TrimSpace(f.Grep), Outputs: f.Outputs}
	all := shelf.Runs(wants, c.progress())
	for _, found := range all {
		if found.PassedOver != "" {
			shelf.PassedOver = append(shelf.PassedOver, found.PassedOver)
		} else if found.Problem != "" {
			c.say("%s", text.Line(found.Problem))
		} else {
			others++
		}
	}
	f.reportPassedOver(c, shelf.PassedOver)
	filter := library.Filter{
		Search: f.Search, Project: f.Project, Changed: f.Changed, Branch: f.Branch, Agent: f.Agent, Model: f.Model,
		Since: max(0, f.Since.start.UnixMilli()), NeedsLook: f.NeedsLook,
	}
	if !f.Until.end.IsZero() {
		filter.Until = max(1, f.Until.end.UnixMilli())
	}
	kept = library.TableOf(all).Select(filter, time.Local)
	return kept, others - len(kept.Runs), nil
}

// reportPassedOver counts the files that gave no run, or on request says why of each.
func (f *Filters) reportPassedOver(c *console, sentences []string) {
	if f.PassedOver {
		for _, sentence := range slices.Sorted(slices.Values(sentences)) {
			c.say("%s", text.Line(sentence))
		}
	} else if len(sentences) > 0 {
		c.say("passed over %s; --passed-over says which, and why", text.Count(len(sentences), "other file"))
	}
}

// progress returns a function that shows, on a terminal, how much has been read.
func (c *console) progress() func(done, total int) {
	file, isFile := c.errOut.(*os.File)
	if !isFile || !xterm.IsTerminal(int(file.Fd())) {
		return func(int, int) {}
	}
	return func(done, total int) {
		if done == total {
			fmt.Fprint(file, "\r\x1b[K")
		} else if done%10 == 0 {
			fmt.Fprintf(file, "\rRead %s of %s", text.Number(done), text.Number(total))
		}
	}
}
