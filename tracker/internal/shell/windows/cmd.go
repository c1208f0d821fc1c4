package windows

import (
	"cmp"
	"slices"
	"strings"
)

// FromCmd returns Bash that means what a line of cmd does.
// It is not ok if some part is not understood and might run a program or change a file.
func FromCmd(line string) (bash string, ok bool) {
	c := &cmd{scanner: newScanner(line)}
	return c.finish(c.list("\n&"))
}

// A cmd reads cmd's language. That expands each %VAR% of a line before it runs any of the line, so that
// `pytest & echo %ERRORLEVEL%` does not print pytest's status.
type cmd struct {
	scanner
	brackets int             // how many are open
	begun    bool            // a command of this line has been read
	assigned map[string]bool // the variables that this line has set
}

var (
	cmdComment  = pattern(`(?:rem\b|::).*`)
	cmdIf       = pattern(`if\s+(?:/i\s+)?(?:not\s+)?(?:` + question + `|` + comparison + `)`)
	cmdElse     = pattern(`[ \t]*else\b`)
	cmdRedirect = pattern(`(\d?)(>>?|<)(&\d)?[ \t]*`)
	cmdVariable = pattern(`%([a-z_][\w()]*)(:[^%\n]*)?%|%~?[a-z]*[\d*]|!(errorlevel)!`)
	cmdSet      = pattern(`set[ \t]+("?)(\w+)=`)
	cmdEchoDot  = pattern(`echo[.:]`)
	cmdAttached = pattern(`cd(?:\.\.|\\)`)
)

const (
	cmdText    = `(?:"[^"\n]*"|[^\s"=&|<>()])+`
	question   = `(?:exist|errorlevel|defined)\s+` + cmdText
	comparison = cmdText + `(?:\s*==\s*|\s+(?:equ|neq|lss|leq|gtr|geq)\s+)` + cmdText
)

func (c *cmd) space() { c.rest = strings.TrimLeft(c.rest, " \t\r") }

// ends returns the characters that end a command. A bracket does so only if one is open.
func (c *cmd) ends() string {
	if c.brackets > 0 {
		return "\n&|)"
	}
	return "\n&|"
}

// list reads commands for as long as one of some separators stands between them.
func (c *cmd) list(separators string) string {
	var all []string
	for {
		for c.space(); c.at(separators); c.space() {
			if c.next() == "\n" && c.brackets == 0 {
				c.begun, c.assigned = false, nil
			}
		}
		if c.atEnd("\n)") {
			return strings.Join(all, "; ")
		} else if c.rest = strings.TrimLeft(c.rest, "@"); c.match(cmdComment) == nil {
			all = append(all, c.chain())
			c.require(c.atEnd("\n&)"))
		}
	}
}

// chain reads commands that |, && and || join. Unlike Bash, cmd binds && more tightly than ||.
func (c *cmd) chain() string {
	var out strings.Builder
	var end string // of the braces around what follows an ||
	for {
		out.WriteString(c.command())
		switch c.space(); {
		case c.eat("&&"):
			out.WriteString(" && ")
		case c.eat("||"):
			out.WriteString(end + " || { ")
			end = "; }"
		case c.eat("|"):
			out.WriteString(" | ")
		default:
			return out.String() + end
		}
	}
}

// group reads the rest of (…).
func (c *cmd) group() string {
	c.brackets++
	list := c.list("\n&")
	c.brackets--
	c.require(c.eat(")"))
	return cmp.Or(list, ":")
}

// conditional reads what follows the condition of an if, which covers the rest of its line.
func (c *cmd) conditional() string {
	if c.space(); !c.eat("(") {
		return mayRun(cmp.Or(c.list("&"), ":"))
	}
	then := c.group()
	if c.match(cmdElse) != nil {
		return "if test; then " + then + "; else " + cmp.Or(c.list("&"), ":") + "; fi"
	} else if c.space(); !strings.HasPrefix(c.rest, "&&") && c.at("&") {
		then += "; " + cmp.Or(c.list("&"), ":")
	}
	return mayRun(then)
}

func (c *cmd) command() string {
	defer c.nest()()
	defer func() { c.begun = true }()
	c.rest = strings.TrimLeft(c.rest, " \t@")
	var bash string
	var words []word
	if c.match(cmdIf) != nil {
		return c.conditional()
	} else if c.eat("(") {
		bash = "{ " + c.group() + "; }"
	} else if found := c.match(cmdSet); found != nil {
		bash = c.set(strings.ToUpper(found[2]), found[1] != "")
	} else if c.match(cmdEchoDot) != nil {
		words = []word{literal("echo")}
	} else if cmdAttached().MatchString(c.rest) {
		words = []word{literal(c.next() + c.next())}
	}
	var redirects []string
	for c.space(); !c.atEnd(c.ends()); c.space() {
		if found := c.match(cmdRedirect); found == nil {
			isEcho := len(words) > 0 && among(words[0].text, "echo") // which prints its quotes
			words = append(words, c.word(" \t\r<>"+c.ends(), false, isEcho))
		} else if found[3] != "" {
			redirects = append(redirects, found[1]+found[2][:1]+found[3]) // Bash has no >>&1
		} else if target := c.word(" \t\r<>"+c.ends(), false, false); among(target.text, "nul nul:") {
			redirects = append(redirects, found[1]+found[2]+" /dev/null")
		} else {
			redirects = append(redirects, call(found[1]+found[2], target))
		}
	}
	if c.require((bash == "") != (words == nil)); words != nil {
		bash = c.builtin(words)
	}
	// The reader knows what echo prints, but cmd gives a file other line ends and keeps the spaces before the >.
	s := stage{command: bash, redirects: redirects}
	if s.writesFile() && strings.HasPrefix(bash, "{") && strings.Contains(bash, "echo") {
		s.command += " | Out-String"
	} else if rest, found := strings.CutPrefix(bash+" ", "echo "); found && s.writesFile() {
		s.command = strings.TrimSpace("Write-Output " + rest)
	}
	return s.String()
}

// set reads the value in `set X=1` or `set "X=1"`.
func (c *cmd) set(name string, quoted bool) string {
	value := c.word("<>"+c.ends(), quoted, !quoted)
	if value.known {
		value = literal(strings.TrimRight(value.text, " "))
	}
	if c.assigned == nil {
		c.assigned = map[string]bool{}
	}
	c.assigned[name] = true
	c.require(bashName().MatchString(name))
	return "export " + name + "=" + value.bash
}

// word reads up to one of some characters outside quotes. It can begin within quotes.
func (c *cmd) word(ends string, quoted, keepQuotes bool) word {
	var w spelling
	for !c.atEnd("\n") && (quoted || !c.at(ends)) {
		if c.eat(`"`) {
			if quoted = !quoted; keepQuotes {
				w.text.WriteString(`"`)
			}
		} else if !quoted && c.eat("^") {
			if !c.eat("\n") {
				w.text.WriteString(c.next())
			}
		} else if c.at("%!") && cmdVariable().MatchString(c.rest) {
			w.add(c.variable(c.match(cmdVariable)))
		} else {
			w.text.WriteString(c.next())
		}
	}
	return w.word()
}

// variable returns the value of a match of cmdVariable.
func (c *cmd) variable(found []string) word {
	switch name := strings.ToUpper(found[1]); {
	case found[3] != "" || name == "ERRORLEVEL" && !c.begun: // !ERRORLEVEL! is expanded when its command runs
		return word{bash: ownStatus}
	case name == "CD" && !c.begun:
		return variable("PWD")
	case found[2] != "" || name == "ERRORLEVEL" || c.assigned[name]:
		return unknown()
	default:
		return variable(name)
	}
}

var cmdSwitch = pattern(`(?:/-?[a-z](?::[\w-]*)?)+$`)

// builtin returns the Bash for a command that may be one of cmd's own.
func (c *cmd) builtin(words []word) string {
	for len(words) > 1 && among(words[0].text, "call") {
		words = words[1:]
	}
	name, args := strings.ToLower(words[0].text), words[1:]
	var operands []word
	var recursive string
	for _, arg := range args {
		if !cmdSwitch().MatchString(arg.text) {
			operands = append(operands, arg)
		} else if strings.Contains(strings.ToLower(arg.text), "/s") {
			recursive = " -r"
		}
	}
	switch name {
	case "echo":
		if len(args) == 1 && among(args[0].text, "on off") {
			return ":"
		}
		return call("echo", args...)
	case "cd", "chdir", "pushd": // whose path needs no quotes
		if operands == nil {
			return "pwd"
		}
		return call(strings.Replace(name, "chdir", "cd", 1), joined(operands, " "))
	case "del", "erase":
		for i, file := range operands {
			if recursive != "" && file.known { // it looks for the name in every folder below
				base := strings.LastIndexAny(file.text, `/\`) + 1
				operands[i] = literal(file.text[:base] + "**/" + file.text[base:])
			}
		}
		return call("rm", operands...)
	case "rd", "rmdir":
		if recursive == "" {
			return call("rmdir", operands...)
		}
		return call("rm -r", operands...)
	case "copy", "xcopy", "move", "ren", "rename":
		joins := slices.ContainsFunc(operands, func(w word) bool { return strings.Contains(w.text, "+") })
		if c.require(!joins && (len(operands) == 1 || len(operands) == 2)); c.failed {
			return ""
		}
		from, to := operands[0], append(operands, literal("."))[1]
		switch {
		case among(from.text, "nul"):
			return call("New-Item >", to)
		case strings.HasSuffix(name, "copy"):
			return call("cp"+recursive, from, to)
		case name != "move":
			to = beside(from, to)
		}
		return call("mv", from, to)
	case "type", "dir", "md", "mkdir", "exit":
		return call(cmdEquivalents[name], operands...)
	case "set": // with /a or /p; Bash's set is another thing
		c.require(len(operands) == len(args))
		return call("printenv", args...)
	}
	c.require(!among(name, "for if else goto start mklink robocopy forfiles") && !strings.HasPrefix(name, ":"))
	beforeSwitch, _, _ := strings.Cut(name, "/") // as in del/q
	c.require(!among(beforeSwitch, "del erase rd rmdir copy move cd"))
	return program(words[0], args)
}

var cmdEquivalents = map[string]string{
	"type": "cat", "dir": "ls", "md": "mkdir -p", "mkdir": "mkdir -p", "exit": "exit",
}

// splitArguments divides a command line as a Windows program does: at spaces outside double quotes.
func splitArguments(line string) (words []word) {
	c := &cmd{scanner: scanner{rest: strings.ReplaceAll(line, "\n", " ")}, begun: true}
	for c.space(); c.rest != ""; c.space() {
		words = append(words, c.word(" \t\r", false, false))
	}
	return words
}
