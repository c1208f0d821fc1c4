package windows

import "strings"

var (
	succeeded = pattern(`\(\s*(?:\$\?|(\$LASTEXITCODE)\s+-eq\s+0)\s*\)`)
	failed    = pattern(`\(\s*(?:(?:-not|!)\s*\$\?|(\$LASTEXITCODE)(?:\s+-ne\s+0)?)\s*\)`)
	elseIf    = pattern(`\s*elseif\s*`)
	otherwise = pattern(`\s*else\b`)
	handler   = pattern(`\s*(?:catch(?:[\s,]*\[[\w.]+\])*|finally)`)
	eachIn    = pattern(`\(\s*\$(\w+)\s+in\b`)

	// These two match Bash.
	failingExit = pattern(`exit (?:[1-9]\d*|"\$\{LASTEXITCODE\}")$`)
	onlyEcho    = pattern(`(?:echo|write-error|write-warning)(?: (?:[^|>$]|\$\{)*)?$`)
)

// enclosed reads the statements between two brackets.
func (p *powerShell) enclosed(open, end string) []*statement {
	p.skip("\n")
	p.require(p.eat(open))
	list := p.statements()
	p.require(p.eat(end))
	return list
}

// block reads {…}.
func (p *powerShell) block() []*statement {
	p.fresh = false
	return p.enclosed("{", "}")
}

// condition reads (…), and returns a test that runs the commands in it.
func (p *powerShell) condition() string {
	if runs := p.group().runs; runs != "" {
		return "test " + runs
	}
	return "test"
}

// conditional reads an if from its bracket on. Where it asks how the last statement of the list ended, it is joined
// to that statement. It returns nil if that leaves nothing to add to the list.
func (p *powerShell) conditional(list []*statement) *statement {
	previous, onSuccess := p.statusAsked(list)
	if previous == nil {
		return p.branches(p.condition(), p.block())
	}
	wasSaved := previous.saved
	body := p.block()
	hasElse := otherwise().MatchString(p.rest)
	chained := len(list) > 1 && list[len(list)-2].joint != ""
	switch {
	case elseIf().MatchString(p.rest), hasElse && (chained || previous.branched):
	case !hasElse && !onSuccess && !wasSaved && onlyFails(body):
		previous.guard, previous.saved, p.last = true, false, nil
		return nil
	case previous.saved: // saving the status comes between the two, so they cannot be joined
	case hasElse:
		p.match(otherwise)
		then, other := merge(body).bash, merge(p.block()).bash
		if previous.saved {
			return &statement{bash: "if test; then " + then + "; else " + other + "; fi"}
		} else if !onSuccess {
			then, other = other, then
		}
		*previous = statement{bash: "if " + previous.strict() + "; then " + then + "; else " + other + "; fi"}
		previous.branched = true
		return nil
	default:
		if previous.joint = "||"; onSuccess {
			previous.joint = "&&"
		}
		s := merge(body)
		s.bash = "{ " + s.bash + "; }"
		return s
	}
	return p.branches("test", body)
}

// statusAsked reads a condition such as ($?), if it is about the last statement of the list, and returns that one.
func (p *powerShell) statusAsked(list []*statement) (previous *statement, onSuccess bool) {
	found := succeeded().FindStringSubmatch(p.rest)
	if onSuccess = found != nil; !onSuccess {
		found = failed().FindStringSubmatch(p.rest)
	}
	if found == nil || len(list) == 0 {
		return nil, false
	}
	previous = list[len(list)-1]
	if previous.guard || previous.joint != "" || found[1] != "" && (previous != p.last || previous.exitCode == "") {
		return nil, false
	}
	p.eat(found[0])
	return previous, onSuccess
}

// onlyFails reports whether a block ends the line with a failure, and does nothing before that but print.
func onlyFails(body []*statement) bool {
	for i, s := range body {
		if i == len(body)-1 {
			return failingExit().MatchString(s.bash)
		} else if s.joint != "" || !onlyEcho().MatchString(s.bash) {
			break
		}
	}
	return false
}

// branches reads the rest of an if whose first condition and block have been read.
func (p *powerShell) branches(condition string, body []*statement) *statement {
	parts := []string{"if " + condition, "then " + merge(body).bash}
	for p.match(elseIf) != nil {
		parts = append(parts, "elif "+p.condition(), "then "+merge(p.block()).bash)
	}
	if p.match(otherwise) != nil {
		parts = append(parts, "else "+merge(p.block()).bash)
	}
	return &statement{bash: strings.Join(parts, "; ") + "; fi"}
}

func (p *powerShell) try() string {
	blocks := []string{mayRun(merge(p.block()).bash)}
	for p.match(handler) != nil {
		blocks = append(blocks, mayRun(merge(p.block()).bash))
	}
	return "{ " + strings.Join(blocks, "; ") + "; }"
}

// loop reads a foreach, a for or a while from its bracket on.
func (p *powerShell) loop() string {
	p.last = nil // a second round would see another exit code
	var condition string
	if found := p.match(eachIn); found != nil {
		items, _ := p.assigned()
		p.skip("\n")
		p.require(p.eat(")") && bashName().MatchString(found[1]))
		condition = strings.ToLower(found[1]) + "=" + unknown(items).bash + "; test"
	} else {
		condition = p.condition()
	}
	return "while " + condition + "; do " + merge(p.block()).bash + "; done"
}
