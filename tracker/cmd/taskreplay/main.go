// Command taskreplay shows what a coding agent claimed, and what its run
// shows. Run it with --help, or read docs/command.md.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/alecthomas/kong"
	xterm "golang.org/x/term"

	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/term"
	"taskreplay/tracker/internal/text"
)

// version is set by build.sh.
var version = "development"

var description = `See whether a coding agent's run is really done. It reads Claude Code, Codex, Copilot CLI, Cursor, ` +
	`Gemini CLI, OpenCode, Pi, Qwen Code, Copilot Chat in VS Code, and benchmarks' ATIF trajectories.

` + aboutFile + "\n\n" + known.Primers() + aboutExitStatus

const (
	aboutFile = "FILE is a transcript, a folder of them, OpenCode's store, an exported replay, " +
		"or - for standard input. " +
		"Its subagents are read with it, and files named together are one run. " +
		"--last stands for the newest run of the project in the current folder."
	aboutExitStatus = "The exit status is 0, or 1 when check finds a warning or --fail-on applies, " +
		"or 2 for input or arguments that cannot be used."
)

type commands struct {
	Summary summaryCommand   `cmd:"" help:"Print what was asked and claimed, and what the evidence shows."`
	Story   storyCommand     `cmd:"" help:"Print each prompt with its verdict, its change, its reply and its loose ends."`
	Tasks   tasksCommand     `cmd:"" help:"Print the task list."`
	Log     logCommand       `cmd:"" help:"Print every change to a task, one to a line."`
	Check   checkCommand     `cmd:"" help:"Print what a reviewer should doubt, and exit 1 on a warning."`
	Diff    diffCommand      `cmd:"" help:"Print what the run changed, as one patch for git apply."`
	Review  reviewCommand    `cmd:"" help:"Trace each line of a branch or a patch to its session and prompt, and say if it was tested."`
	Blame   blameCommand     `cmd:"" help:"Say which session and prompt wrote a file's lines, or why one line is there."`
	Runs    runsCommand      `cmd:"" help:"List the runs in some folders, and which need a look."`
	Stats   statsCommand     `cmd:"" help:"Sum up the time, cost and verdicts of many runs."`
	Compare compareCommand   `cmd:"" help:"Set two runs of one job side by side."`
	Export  exportCommand    `cmd:"" help:"Write a redacted replay to share."`
	Open    openCommand      `cmd:"" help:"Show a transcript in the browser, at full detail."`
	Hook    hookCommand      `cmd:"" help:"Show an agent the warnings of its own run before it stops, as a Stop hook."`
	Version kong.VersionFlag `help:"Print the version."`
}

// A console is the process's surroundings.
type console struct {
	context.Context
	in     io.Reader
	out    *bufio.Writer
	errOut io.Writer
	screen func() term.Screen // of out, as it is now
	// cleanups run when the command ends.
	cleanups []func()
	disk     library.Disk
}

var errWarnings = errors.New("check found a warning")

func main() {
	out := bufio.NewWriter(os.Stdout)
	c := &console{Context: context.Background(), in: os.Stdin, out: out, errOut: os.Stderr, screen: screen}
	os.Exit(execute(c, os.Args[1:]))
}

func screen() term.Screen {
	width, height, err := xterm.GetSize(int(os.Stdout.Fd()))
	if err != nil || os.Getenv("TERM") == "dumb" {
		return term.Screen{}
	}
	if width == 0 { // a terminal that was never given a size
		width, height = 80, 24
	}
	return term.Screen{Color: os.Getenv("NO_COLOR") == "", Width: width, Height: height}
}

// execute runs a command line and returns its exit status.
func execute(c *console, args []string) int {
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name("taskreplay"), kong.Description(description),
		kong.Vars{"version": "taskreplay " + version, "kinds": strings.Join(rules.Kinds(), ", ")},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.Writers(c.out, c.errOut), kong.Exit(func(int) { answered = true }))
	command, err := parser.Parse(args)
	switch {
	case answered:
		err = nil
	case err != nil:
		err = fmt.Errorf("%w\nRun taskreplay --help for the commands and their flags", err)
	default:
		err = command.Run(c)
	}
	c.close()
	if flushed := c.out.Flush(); flushed != nil {
		err = flushed
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errWarnings):
		return 1
	case errors.Is(err, errBlock):
		return 2
	}
	if c.say("%s", err); len(args) > 0 && args[0] == "hook" { // whose 2 would hold the agent back
		return 0
	}
	return 2
}

func (c *console) close() {
	c.disk.Close()
	for _, cleanup := range c.cleanups {
		cleanup()
	}
}

// say writes a message for the user, apart from the output.
func (c *console) say(format string, args ...any) {
	fmt.Fprintln(c.errOut, "taskreplay:", text.Clean(fmt.Sprintf(format, args...)))
}
