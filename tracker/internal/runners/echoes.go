package runners

import (
	"slices"
	"strings"
	"sync"

	"taskreplay/tracker/internal/text"
)

// An Echo is a launcher's word on what it runs.
type Echo struct {
	Task    string // the script's name, if it says
	Command string
}

// Unwrap returns the output of some scripts without the prefixes that their launchers put on each line,
// and the commands that those echo. A nil launcher stands for a shell.
func Unwrap(output string, launchers []*Runner) (bare string, echoes []Echo) {
	const mostEchoes = 20
	var out strings.Builder
	above := ""
	for line := range strings.Lines(output) {
		line = strings.TrimSuffix(line, "\n")
		bare := line
		for _, r := range prefixers() {
			bare = r.Unprefixed(bare)
		}
		if echo, found := echoIn(line, bare, above, launchers); found && len(echoes) < mostEchoes {
			echoes = append(echoes, echo)
		}
		out.WriteString(bare)
		out.WriteByte('\n')
		above = bare
	}
	return out.String(), echoes
}

var prefixers = sync.OnceValue(func() []*Runner {
	return slices.DeleteFunc(slices.Clone(All), func(r *Runner) bool { return r.Unprefixed == nil })
})

// echoIn tries a line on the launchers that were called, and on npm, which many of them call in turn.
func echoIn(line, bare, above string, launchers []*Runner) (Echo, bool) {
	if len(line) > LongestLine {
		return Echo{}, false
	}
	for _, r := range launchers {
		if r == nil {
			r = posixShell
		}
		if r.Echo != nil {
			if task, command := r.Echo(line, above); command != "" {
				return Echo{task, command}, true
			}
		}
	}
	task, command := npmEcho(bare, above)
	return Echo{task, command}, command != ""
}

// chatter matches the lines in which a launcher speaks of itself.
var chatter = text.Pattern(`^(?:[>$] |npm (?:warn|WARN|notice)|yarn run |Done in |Finished in |task: \[|g?make\[\d)`)

// IsSilent reports whether an output has nothing from the programs that its launchers ran.
func IsSilent(output string, echoed []string) bool {
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if line != "" && !slices.Contains(echoed, line) && !chatter().MatchString(line) {
			return false
		}
	}
	return true
}
