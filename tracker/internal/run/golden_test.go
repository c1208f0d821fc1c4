package run_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"taskreplay/tracker/internal/summary"
)

// describe writes a Replay for people to read in a diff.
func describe(r *replay.Replay) string {
	var out strings.Builder
	line := func(format string, args ...any) {
		out.WriteString(strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " ") + "\n")
	}
	when := func(test bool, format string, args ...any) string {
		if test {
			return fmt.Sprintf(format, args...)
		}
		return ""
	}
	work := func(w *replay.Work) string {
		if w == nil {
			return ""
		}
		return fmt.Sprintf("| steps %v %s %s", w.Spans, (&replay.Work{Files: w.Files, DurationMS: w.DurationMS, Commands: w.Commands}).Evidence(0), when(w.Inferred, "(inferred)")+when(w.Shared > 0, " (%d shared)", w.Shared))
	}
	line("%s", strings.Join(r.Outcome.Facts(), " · "))
	for _, l := range summary.Of(r) {
		if l.Topic == replay.CheckTopic && l.Mark != "" || l.Topic == replay.ClaimTopic || l.Topic == replay.DeliveryTopic {
			line("%s: %s %s %s %s", l.Label, l.Mark, l.Text, strings.Join(l.Names, ", "), strings.Join(l.Details, " "))
		}
	}
	for i, s := range r.Steps {
		line("step %d %s %s %s: %s %s", i+1, when(s.Agent > 0, "[agent %d]", s.Agent), s.Fault, s.Kind, s.Title, when(s.Added+s.Removed > 0, "+%d -%d", s.Added, s.Removed))
	}
	for _, task := range r.Tasks {
		s, _ := task.At(len(r.Steps))
		line("task %s %s %s %s: %s %s", s.Key, when(s.List != "", "[own list]"), s.Removed, s.Status, s.Subject, work(task.Work))
	}
	for _, c := range r.Chapters {
		line("chapter %s | %s", work(&c.Work), c.Tests.Summary)
		for _, m := range c.Remarks {
			line("%s at step %d: %s", m.Kind, m.Step, m.Quote)
		}
	}
	for _, j := range r.Jobs {
		line("job %s: %s | steps %d to %d", j.Status, j.Description, j.Started, j.Ended)
	}
	for _, f := range r.Findings {
		line("%s %s at step %d: %s", f.Level, f.Kind, f.Step, f.Sentence())
	}
	for _, n := range r.Notices {
		line("notice %s: %s", n.Kind, n)
	}
	return out.String()
}

func TestGoldens(t *testing.T) {
	for _, names := range sample.Runs(t) {
		t.Run(names[0], func(t *testing.T) {
			r := open.Samples(t, names...).Replay()
			if err := r.Validate(); err != nil {
				t.Error(err)
			}
			sample.Golden(t, strings.TrimSuffix(names[0], path.Ext(names[0]))+".golden", describe(r))
		})
	}
}

func TestCostIsTheRecordedTotal(t *testing.T) {
	for name, want := range map[string]float64{"checkout": 0.12924, "resumed": 0.048465, "cleared": 0.059235} {
		sample.Equal(t, open.Samples(t, "recorded/"+name+".stream.jsonl").Replay().Outcome.CostUSD, want)
	}
}
