package fold

import (
	"path"
	"slices"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
)

// A loggedCheck is one whose result is unknown, and whose output went into a file.
type loggedCheck struct {
	step  int // 0 if there is none
	agent int32
	line  string
	file  string // without its folder
}

// followLog judges a check by its log, if the next command shows that: as if the two were one line.
func (b *Builder) followLog(c *call, line *check.Line, res *event.Result, end check.Ending) {
	earlier, own := b.commands.logged, b.steps[c.step-1].Check
	b.commands.logged = loggedCheck{}
	shows := func(reader *shell.Command) bool {
		return slices.ContainsFunc(reader.Operands(), func(name string) bool { return path.Base(name) == earlier.file })
	}
	if own == nil && earlier.step > 0 && earlier.agent == c.agent && end.Output != nil && slices.ContainsFunc(line.Commands, shows) {
		both, log := check.Parse(earlier.line+"\n"+c.Title), check.Ending{Output: end.Output, Cut: end.Cut}
		// Only tests pass by it: a tool that is silent on success may have complained elsewhere.
		found, _ := both.Judge(log)
		if found != nil && (found.Result == replay.CheckFailed || found.Result == replay.CheckPassed && slices.Equal(found.Kinds, []replay.CheckKind{replay.TestCheck})) {
			b.judge(earlier.step, both, log)
		}
	}
	for _, writer := range line.Commands {
		if own != nil && own.Result == replay.CheckUnknown && writer.Stdout() != "" && !writer.Background && res.Job == nil && res.Fault == "" {
			b.commands.logged = loggedCheck{c.step, c.agent, c.Title, path.Base(writer.Stdout())}
		}
	}
}
