package atif

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// A screen is what Terminus was shown of its terminal. The shell's prompts cut it into parts.
type screen struct {
	text string
	// isNew is set if it has only what came since the last screen. Otherwise it can show earlier commands too.
	isNew   bool
	prompts [][]int // as shellPrompt finds them
}

// The parts of a screen have numbers: none, what stands before the first prompt, and then one for each prompt.
const (
	noPart = iota
	leadingPart
	firstPromptPart
)

// shellPrompt matches the start of a line such as "root@box:/app# ", and captures its folder.
var shellPrompt = text.Pattern(`(?m)^(?:\(\S+\) )?[\w.-]+@[\w.-]+:(\S*)[#$](?: |$)`)

func screenOf(result string) screen {
	sc := screen{text: result}
	if _, fresh, isNew := strings.Cut(result, "New Terminal Output:\n"); isNew {
		sc.text, _, _ = strings.Cut(fresh, "Are you sure you want to mark the task as complete?")
		sc.isNew = true
	}
	sc.prompts = shellPrompt().FindAllStringSubmatchIndex(sc.text, -1)
	return sc
}

// folder returns that of a prompt, if there is one with a full path.
func (sc screen) folder(prompt int) string {
	if prompt >= 0 && prompt < len(sc.prompts) {
		if at := sc.prompts[prompt]; strings.HasPrefix(sc.text[at[2]:], "/") {
			return sc.text[at[2]:at[3]]
		}
	}
	return ""
}

// after returns what stands between a prompt and the next. -1 is the start of the screen.
func (sc screen) after(prompt int) string {
	from, to := 0, len(sc.text)
	if prompt >= 0 {
		from = sc.prompts[prompt][1]
	}
	if prompt+1 < len(sc.prompts) {
		to = sc.prompts[prompt+1][0]
	}
	return sc.text[from:to]
}

// output returns what a part has of the output of some keystrokes.
func (sc screen) output(part int, keys string) string {
	prompt := part - firstPromptPart
	if prompt >= 0 && prompt < len(sc.prompts) {
		output, _ := afterEcho(sc.after(prompt), keys)
		return output
	} else if more := strings.Trim(sc.after(-1), "\n"); part == leadingPart && sc.isNew && more != "" {
		return "\n" + more
	}
	return ""
}

// partsOf returns the part that echoes each of the keystrokes of one step, or noPart.
func (sc screen) partsOf(all []string) []int {
	parts, found, end := sc.align(all, 0)
	if sc.isNew {
		return parts
	}
	// Earlier commands can be in sight. The step's own are the latest of which as many are echoed, if none follows.
	const mostPrompts = 200 // a screen has far fewer lines
	for from := max(1, len(sc.prompts)-mostPrompts); from < len(sc.prompts); from++ {
		if later, count, laterEnd := sc.align(all, from); count >= found && count > 0 {
			parts, found, end = later, count, laterEnd
		}
	}
	for prompt := end; prompt < len(sc.prompts); prompt++ {
		if strings.TrimSpace(sc.after(prompt)) != "" {
			clear(parts)
		}
	}
	return parts
}

// align finds the echoes of some keystrokes in their order, from a prompt on. It also returns how many it found, and
// the prompt after the last.
func (sc screen) align(all []string, from int) (parts []int, found, end int) {
	parts, end = make([]int, len(all)), from
	for i, keys := range all {
		for prompt := end; prompt < len(sc.prompts) && parts[i] == noPart && !isKey(keys); prompt++ {
			if _, isEcho := afterEcho(sc.after(prompt), keys); isEcho {
				parts[i], found, end = firstPromptPart+prompt, found+1, prompt+1
			}
		}
	}
	return parts, found, end
}

// afterEcho returns what follows the echo of some keystrokes, which the terminal may have wrapped.
func afterEcho(part, keys string) (output string, isEcho bool) {
	line, _, _ := strings.Cut(strings.TrimSpace(keys), "\n")
	for rest := line; rest != ""; {
		var shown string
		shown, part, _ = strings.Cut(part, "\n")
		if shown == "" || !strings.HasPrefix(rest, strings.TrimRight(shown, " ")) {
			return "", false
		}
		rest = rest[min(len(rest), len(shown)):]
	}
	for strings.HasPrefix(part, "> ") && strings.Contains(line, "<<") { // the lines of a heredoc
		_, part, _ = strings.Cut(part, "\n")
	}
	return strings.TrimRight(part, "\n"), true
}
