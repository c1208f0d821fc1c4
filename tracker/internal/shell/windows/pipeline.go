package windows

import (
	"cmp"
	"slices"
	"strings"
)

// A stage is one command of a pipeline, as Bash.
type stage struct {
	command   string
	redirects []string
	merged    bool  // its errors go where its output does
	native    bool  // it is a program, which sets $LASTEXITCODE
	sink      bool  // it does no more than send its input to its redirects
	value     *word // if it is an expression
}

func (s stage) String() string {
	bash := strings.Join(append([]string{s.command}, s.redirects...), " ")
	if s.merged {
		return bash + " 2>&1"
	}
	return bash
}

func (s stage) writesFile() bool {
	return strings.HasPrefix(s.command, "tee") ||
		slices.ContainsFunc(s.redirects, func(r string) bool { return !strings.HasSuffix(r, "> /dev/null") })
}

func (p *powerShell) pipeline() *statement {
	var stages []stage
	lastProgram := -1 // among the stages, from 0
	for more := true; more; more = !strings.HasPrefix(p.rest, "||") && p.eat("|") {
		p.skip("\n")
		before := p.programs
		s := p.stage(stages != nil)
		switch n := len(stages); {
		case s.sink && n > 0:
			stages[n-1].redirects, stages[n-1].value = append(stages[n-1].redirects, s.redirects...), nil
		case s.native && n == 1 && stages[0].value != nil && stages[0].value.known: // a script for `python -`
			s.command += " <<< " + stages[0].value.bash
			stages[0] = s
		default:
			stages = append(stages, s)
		}
		if s.native {
			lastProgram = len(stages) - 1
		} else if p.programs != before {
			lastProgram = -1
		}
	}
	whole := &statement{}
	switch lastProgram {
	case len(stages) - 1:
		whole.exitCode = ownStatus
	case 0:
		whole.exitCode = firstStatus
	}
	if len(stages) == 1 {
		whole.value = stages[0].value
	}
	// The reader knows what echo prints, but the encoding and line ends that PowerShell gives a file vary.
	if first := &stages[0]; slices.ContainsFunc(stages, stage.writesFile) {
		if rest, found := strings.CutPrefix(first.command, "echo"); found && !first.native {
			first.command = "Write-Output" + rest
		} else if strings.HasPrefix(first.command, "{") && strings.Contains(first.command, "echo ") {
			first.command, whole.exitCode = first.command+" | Out-String", ""
		}
	}
	var texts []string
	for _, s := range stages {
		texts = append(texts, s.String())
	}
	whole.bash = strings.Join(texts, " | ")
	return whole
}

var (
	expressionStart = pattern(`[$'"(\[{!,+-]|@[({'"]|\d[\d.]*(?:[kmg]b)?(?:[\s;|)},*/+-]|$)`)
	callOperator    = pattern(`&[ \t]*|\.[ \t]+`)
	redirection     = pattern(`([1-6*]?)(>>?)(&[12])?`)
)

// endOfCommand has the characters that end a command's arguments.
const endOfCommand = "\n;|&)}"

// stage reads a command or an expression, with its redirects. It is piped if another comes before it.
func (p *powerShell) stage(piped bool) (s stage) {
	var name word
	var group *statement
	switch called := p.match(callOperator) != nil; {
	case called && p.at("{"):
		group = merge(p.block())
	case called || !expressionStart().MatchString(p.rest):
		name = p.argument()
	default:
		value := p.expression()
		if group = value.group; group == nil {
			s.command, s.value = call("echo", value), &value
		}
	}
	var args []word
	for p.space(); !p.atEnd(endOfCommand); p.space() {
		if found := p.match(redirection); found != nil {
			p.redirect(&s, found[1], found[2], found[3])
		} else if p.eat("--%") {
			args = append(args, p.verbatim()...)
		} else {
			args = append(args, p.arguments())
		}
	}
	if name.bash != "" {
		return p.command(s, name, args, piped)
	} else if p.require(args == nil); group != nil {
		s.command, s.native = "{ "+group.bash+"; }", group.exitCode == ownStatus
	}
	return s
}

// redirect reads the rest of a redirect. Stream 1 is the output, 2 the errors and * all; programs use no other.
func (p *powerShell) redirect(s *stage, stream, arrow, other string) {
	if s.value = nil; other != "" {
		s.merged = s.merged || other == "&1" && (stream == "2" || stream == "*")
		return
	}
	p.space()
	target := p.argument()
	if target.known && target.text == "" || among(target.text, "nul") { // $null is empty
		target = literal("/dev/null")
	}
	start := map[string]string{"": "", "1": "", "2": "2", "*": "&"}
	prefix, usual := start[stream]
	if !usual {
		prefix = stream
	}
	s.redirects = append(s.redirects, call(prefix+arrow, target))
}

// verbatim reads what follows --%, which reaches the program as it is written.
func (p *powerShell) verbatim() []word {
	end := strings.IndexAny(p.rest, "|\n")
	if end < 0 {
		end = len(p.rest)
	}
	text := p.rest[:end]
	p.rest = p.rest[end:]
	return splitArguments(text)
}

// unreadable has the keywords and commands that can run or change something in a way that is not followed.
const unreadable = `function filter switch do trap class enum param using begin process end else elseif catch finally
	if for while try sc ii invoke-item set-item si set-alias sal new-alias nal expand-archive compress-archive
	export-csv epcsv export-clixml start-transcript start-bitstransfer set-variable sv new-variable nv`

var (
	capitalizedCmdlet = pattern(`(?-i:[A-Z][A-Za-z]+-[A-Z]\w+)$`)
	harmlessObject    = pattern(`(?:system\.)?(?:text|collections)\.|ps(?:custom)?object$`)
)

// command completes a stage that has its redirects.
func (p *powerShell) command(s stage, name word, args []word, piped bool) stage {
	p.require(!among(name.text, unreadable))
	full := cmp.Or(cmdletNames()[strings.ToLower(name.text)], name.text)
	c, listed := cmdlets[full]
	switch {
	case among(full, "exit return break continue"):
		s.command = call(strings.ToLower(full), args...)
	case among(full, "throw"):
		s.command = keeping(args, "exit 1")
	case c.bash != nil:
		p.require(c.translate(&s, full, args, piped))
	case listed || IsCmdlet(full) || capitalizedCmdlet().MatchString(full):
		s.command = call(full, args...)
		if full == "ForEach-Object" { // without a block it calls a method, as in `% Delete`
			p.require(slices.ContainsFunc(args, func(w word) bool { return w.runs != "" }) ||
				len(args) == 1 && among(args[0].text, harmlessMethods+" name fullname line path"))
		} else if among(full, "new-object") { // which can open a file for writing
			p.require(slices.ContainsFunc(args, func(w word) bool { return harmlessObject().MatchString(w.text) }))
		}
	default:
		s.command, s.native = program(name, args), true
		p.programs++
		p.last = nil
	}
	return s
}

// keeping returns a command that also runs the commands in some words which it has no place for.
func keeping(words []word, command string) string {
	if runs := unknown(words...).runs; runs != "" {
		return "_=" + runs + " " + command
	}
	return command
}
