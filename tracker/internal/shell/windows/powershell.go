package windows

import (
	"cmp"
	"strings"
)

// FromPowerShell returns Bash that means what a line of PowerShell does.
// It is not ok if some part is not understood and might run a program or change a file.
func FromPowerShell(line string) (bash string, ok bool) {
	p := &powerShell{scanner: newScanner(line)}
	return p.finish(render(p.statements()))
}

// A powerShell reads PowerShell. It follows $LASTEXITCODE, which programs set and cmdlets leave alone.
type powerShell struct {
	scanner
	programs int        // how many have been read
	last     *statement // which ran the latest, or nil if its status is out of reach
	fresh    bool       // nothing has run since last
}

// The ways in which Bash names the status of the statement before.
const (
	ownStatus   = `"$?"`
	firstStatus = `"${PIPESTATUS[0]}"`
)

// A statement is a pipeline, an assignment or a block, as Bash.
type statement struct {
	bash     string
	exitCode string // what stands for $LASTEXITCODE right after it: ownStatus, firstStatus or ""
	joint    string // && or ||, if it decides whether the next statement runs
	guard    bool   // the rest of its list runs only if it succeeds
	saved    bool   // its exit code is read later, so it has to be kept in a variable
	branched bool   // it has become the condition of an if
	value    *word  // if it is nothing more than an expression
}

// strict returns Bash that fails if the statement's program does, even where that is piped into cmdlets.
func (s *statement) strict() string {
	if s.exitCode == firstStatus {
		return "(set -o pipefail; " + s.bash + ")"
	}
	return s.bash
}

// render returns the Bash for a list of statements.
func render(list []*statement) string {
	var out strings.Builder
	open := 0 // braces after guards
	for i, s := range list {
		if s.guard || s.joint != "" {
			out.WriteString(s.strict())
		} else if out.WriteString(s.bash); s.saved {
			out.WriteString("; LASTEXITCODE=" + s.exitCode)
		}
		switch {
		case i == len(list)-1:
		case s.guard && needsBraces(list[i+1:]):
			out.WriteString(" && { ")
			open++
		case s.guard || s.joint != "":
			out.WriteString(" " + cmp.Or(s.joint, "&&") + " ")
		default:
			out.WriteString("; ")
		}
	}
	return out.String() + strings.Repeat("; }", open)
}

// needsBraces reports whether an && before some statements would fail to cover them all.
func needsBraces(list []*statement) bool {
	for _, s := range list[:len(list)-1] {
		if s.guard || s.joint != "&&" {
			return !s.guard
		}
	}
	return false
}

// merge makes one statement of a list, and gives it a command even if the list is empty.
func merge(list []*statement) *statement {
	all := &statement{bash: cmp.Or(render(list), ":")}
	if n := len(list); n > 0 && (list[n-1].exitCode == ownStatus || list[n-1].guard && list[n-1].exitCode != "") {
		all.exitCode = ownStatus
	}
	return all
}

var (
	blanks     = pattern("(?:[ \t\r]|`\n|(?s:<#.*?(?:#>|$))|#.*)+")
	keyword    = pattern(`(?:if|while|for|foreach)\s*\(|try\s*\{`)
	assignment = pattern(`(?:\[[\w.\[\]]+\]\s*)?\$([\w:]+)[ \t]*([-+*/]?=)`)
)

// space skips blanks and comments within a line.
func (p *powerShell) space() {
	if p.at(" \t\r`<#") {
		p.match(blanks)
	}
}

// skip goes past blanks, comments and some other characters.
func (p *powerShell) skip(chars string) {
	for p.space(); p.at(chars); p.space() {
		p.next()
	}
}

// statements reads up to a closing bracket or the end.
func (p *powerShell) statements() (list []*statement) {
	before := p.programs
	for p.skip(";\n"); !p.atEnd(")}"); p.skip(";\n") {
		list = p.statement(list)
		for p.space(); strings.HasPrefix(p.rest, "&&") || strings.HasPrefix(p.rest, "||"); p.space() {
			previous := list[len(list)-1]
			previous.joint = p.next() + p.next()
			p.require(!previous.guard && !previous.saved)
			p.skip("\n")
			list = p.statement(list)
		}
		p.require(!p.at("&|"))
	}
	if p.programs != before {
		p.last = nil
	}
	return list
}

// carry keeps the exit code within reach after `program && cmdlet`, where the status of the whole tells it.
func (p *powerShell) carry(previous, s *statement) {
	if p.last == previous && previous.joint == "&&" && previous.exitCode != "" {
		s.exitCode, p.last, p.fresh = ownStatus, s, true
	}
}

// statement reads one, and returns the list with it. An if can become a part of the statement before it.
func (p *powerShell) statement(list []*statement) []*statement {
	defer p.nest()()
	before, s := p.programs, &statement{}
	if found := keyword().FindString(p.rest); found != "" {
		name := strings.ToLower(strings.TrimRight(found, "({ \t\r\n\f"))
		p.rest = p.rest[len(found)-1:]
		switch name {
		case "if":
			if s = p.conditional(list); s == nil {
				return list
			}
		case "try":
			s.bash = p.try()
		default:
			s.bash = p.loop()
		}
	} else if found := p.match(assignment); found != nil {
		s = p.assign(found[1], found[2])
	} else {
		s = p.pipeline()
	}
	if p.fresh = p.programs != before; p.fresh {
		p.last = s
	} else if len(list) > 0 {
		p.carry(list[len(list)-1], s)
	}
	return append(list, s)
}

// exitCode returns the value of $LASTEXITCODE.
func (p *powerShell) exitCode() word {
	switch last := p.last; {
	case last == nil || last.exitCode == "":
	case p.fresh && last.joint != "":
		return word{bash: ownStatus}
	case p.fresh:
		return word{bash: last.exitCode}
	case last.joint == "":
		last.saved = true
		return variable("LASTEXITCODE")
	}
	return unknown()
}

// assigned reads what follows an equals sign. Its status is that of the program in it, if there is one.
func (p *powerShell) assigned() (value word, exitCode string) {
	p.skip("\n")
	s := p.statement(nil)[0]
	if p.last == s {
		p.last = nil
	}
	if s.value != nil {
		return *s.value, ""
	} else if s.exitCode != "" {
		exitCode = ownStatus
	}
	return outputOf(s.strict()), exitCode
}

func (p *powerShell) assign(name, operator string) *statement {
	value, exitCode := p.assigned()
	name, exported := variableName(name)
	switch {
	case !bashName().MatchString(name):
		return &statement{bash: call(":", value)}
	case operator != "=":
		value = unknown(value)
	}
	if exported {
		return &statement{bash: "export " + name + "=" + value.bash}
	}
	return &statement{bash: name + "=" + value.bash, exitCode: exitCode}
}
