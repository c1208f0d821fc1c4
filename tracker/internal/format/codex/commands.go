package codex

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

func isCommandTool(tool string) bool {
	names := []string{"exec_command", "shell", "shell_command", "local_shell", "local_shell_call", "container.exec"}
	return slices.Contains(names, tool)
}

func describeCommand(u *format.Use, in *arguments) {
	given := in.Command
	if in.Cmd != nil {
		given = in.Cmd
	}
	u.Step, u.Dir = replay.CommandStep, folderOf(cmp.Or(in.Workdir, in.Folder))
	u.Title, u.PowerShell = commandOf(given)
	u.PowerShell = u.PowerShell || isPowerShell(in.Shell)
	if u.Title == "" {
		u.Step, u.Strange = replay.ToolStep, true
	}
	describeShellPatch(u)
}

// userCommand reads the message that tells the model of a command that the user ran with "!".
func userCommand(message string) *format.Use {
	u := &format.Use{Call: event.Call{Tool: "exec_command", Step: replay.CommandStep, Aside: true}}
	u.Title = between(message, "<command>", "</command>")
	o := readOutcome(between(message, "<result>", "</result>"))
	o.ran = true
	return o.complete(u)
}

func isPowerShell(program string) bool {
	name := shell.Name(strings.ToLower(program))
	return name == "pwsh" || name == "powershell"
}

var (
	// windowsShell matches a line that hands its rest to PowerShell or cmd.
	windowsShell = text.Pattern(`(?is)^("[^"]*"|'[^']*'|\S+)(?: +(?:[-/]\w+|Bypass))*? +(-Command|-c|/c) +(.+)$`)
	// encodingSetup is what Codex puts before a line of PowerShell.
	encodingSetup = text.Pattern(`^(?:try \{ )?\[Console\]::OutputEncoding ?=.*\n`)
	scriptOption  = text.Pattern(`^-[a-z]*c$`)
	// cmdOnly matches what cmd reads otherwise than Bash does.
	cmdOnly = text.Pattern(`(?i)[\\%^';$]|[^&>]&[^&]|\bnul\b|` +
		`(?:^|[&|(] *)(?:cd|call|copy|del|dir|echo|erase|for|if|md|move|rd|ren|rmdir|set|type)\b`)
)

// commandOf returns a command as the model wrote it, from a line or from a program's arguments.
func commandOf(value json.RawMessage) (line string, powerShell bool) {
	var words []string
	if len(value) > 0 && value[0] == '[' {
		rawjson.Decode(value, &words)
		line = (&shell.Command{Words: words}).String()
	} else {
		line = shell.Unwrapped(rawjson.String(value))
		words = windowsWords(line)
	}
	if len(words) == 2 && words[0] == "apply_patch" {
		return words[0] + "\n" + words[1], false
	} else if len(words) < 3 {
		return line, false
	}
	options, last := words[1:len(words)-1], words[len(words)-1]
	option := strings.ToLower(options[len(options)-1])
	switch program := shell.Name(strings.ToLower(words[0])); {
	case isPowerShell(program) && (option == "-command" || option == "-c"):
		return encodingSetup().ReplaceAllString(last, ""), true
	case program == "cmd" && option == "/c" && !cmdOnly().MatchString(last):
		return last, false
	case slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh"}, program) && scriptOption().MatchString(option) &&
		(len(options) == 1 || len(options) == 2 && (options[0] == "-l" || options[0] == "--login")):
		return last, false
	}
	return line, false
}

// windowsWords returns the shell, its option and its script, from a line that a stream has quoted as Bash would.
func windowsWords(line string) []string {
	found := windowsShell().FindStringSubmatch(line)
	if found == nil {
		return nil
	}
	asBash := "sh -c " + found[3]
	if script := shell.Unwrapped(asBash); script != asBash {
		return []string{strings.Trim(found[1], `"'`), found[2], script}
	}
	return nil
}

var drivePath = text.Pattern(`^/[A-Za-z]:`)

// folderOf returns the path of a folder that may be given as a URL, such as file:///C:/dev/shop.
func folderOf(cwd string) string {
	folder, err := url.Parse(cwd)
	switch {
	case err != nil || folder.Scheme != "file":
		return strings.TrimPrefix(cwd, "file://")
	case drivePath().MatchString(folder.Path):
		return folder.Path[1:]
	case folder.Host != "" && folder.Host != "localhost":
		return `\\` + folder.Host + strings.ReplaceAll(folder.Path, "/", `\`)
	}
	return folder.Path
}

// exited takes a command's status. Codex gives -1 to one that it killed, which says nothing of how it was going.
func exited(u *format.Use, status *int) {
	if status != nil && *status == -1 {
		status, u.Cut = nil, true
	}
	u.Exited(status)
	noteRead(u)
}

func parse(u *format.Use) []*shell.Command {
	if u.PowerShell {
		return shell.Parse(u.Title, shell.PowerShell).Commands
	}
	return shell.Parse(u.Title, shell.Bash).Commands
}

func writes(c *shell.Command) bool {
	return c.Stdout() != "" || c.Has("-i", "--in-place") || c.Program() == "tee"
}

var viewers = strings.Fields("cat sed nl head tail ls rg grep find wc pwd cd echo printf sort tree git")

// onlyLooks reports whether a command is one whose result decides no verdict.
func onlyLooks(u *format.Use) bool {
	commands := parse(u)
	return commands != nil && !slices.ContainsFunc(commands, func(c *shell.Command) bool {
		return !slices.Contains(viewers, c.Program())
	})
}

// noteRead takes note of the file that a command shows, since Codex has no other tool to read one.
// A plain cat shows all of it.
func noteRead(u *format.Use) {
	program, _, _ := strings.Cut(u.Title, " ")
	if u.Fault != "" || u.ExitUnknown || !slices.Contains([]string{"cat", "sed", "nl", "head", "tail"}, program) {
		return
	}
	line := shell.Parse(u.Title, shell.Bash)
	commands := line.Commands
	if len(commands) == 0 || slices.ContainsFunc(commands, writes) || !slices.Contains(line.Succeeded, commands[0]) {
		return
	}
	words := commands[0].Words
	e := event.Edit{Path: project.Join(u.Dir, words[len(words)-1]), Op: event.Seen}
	isWhole := !u.Cut && !u.PowerShell && !strings.Contains(u.Printed, " truncated")
	if len(commands) == 1 && len(words) == 2 && program == "cat" && isWhole {
		e.After = &u.Printed
	}
	if !project.IsPattern(e.Path) && len(words) > 1 {
		u.Shows, u.Changes = e.Path, []event.Edit{e}
	}
}
