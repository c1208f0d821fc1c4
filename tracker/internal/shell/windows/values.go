package windows

import (
	"cmp"
	"strings"
)

var (
	parameterName = pattern(`-([a-z]\w*)(?::|[\s;|&)}]|$)`)
	variableUse   = pattern(`\$(?:((?:\w+:)?\w+|\?)|\{((?:\w\w+:)?[\w()]+)\})`)
	splat         = pattern(`@\w+(?:[\s;|)}]|$)`)
	splatName     = pattern(`@\w+`)
	hereString    = pattern(`@(['"])[ \t]*\n`)
)

// arguments reads one argument, or a list of them that commas separate.
func (p *powerShell) arguments() word {
	items := []word{p.argument()}
	for p.space(); p.eat(","); p.space() {
		p.skip("\n")
		items = append(items, p.argument())
	}
	if len(items) == 1 {
		return items[0]
	}
	list := joined(items, ",")
	list.items = items
	return list
}

// argument reads a word of a command, in which text needs no quotes.
func (p *powerShell) argument() word {
	const end = " \t\r,({" + endOfCommand
	var w spelling
	var parameter string
	if found := parameterName().FindStringSubmatch(p.rest); found != nil {
		parameter = found[1]
	}
	switch {
	case splat().MatchString(p.rest):
		p.match(splatName)
		return unknown()
	case p.at(`({'"`) || p.at("@") && expressionStart().MatchString(p.rest):
		return p.operand()
	case p.at("$") && (variableUse().MatchString(p.rest) || strings.HasPrefix(p.rest, "$(")):
		w.add(p.operand())
	default:
		p.require(!p.atEnd(end + "<>"))
	}
	for !p.atEnd(end) && !strings.HasPrefix(p.rest, "`\n") {
		if p.at(`'"`) {
			w.add(p.quoted())
		} else {
			p.piece(&w)
		}
	}
	whole := w.word()
	whole.parameter = parameter
	return whole
}

var escapes = map[string]string{"n": "\n", "r": "\r", "t": "\t"}

// piece reads a character, an escape, a variable or a $(…), in text where those are expanded.
func (p *powerShell) piece(w *spelling) {
	if p.eat("`") {
		char := p.next()
		w.text.WriteString(cmp.Or(escapes[char], char))
	} else if value, found := p.dollar(); found {
		w.add(value)
	} else {
		w.text.WriteString(p.next())
	}
}

// dollar reads a variable or a $(…), if one comes next.
func (p *powerShell) dollar() (value word, found bool) {
	if !p.at("$") {
		return word{}, false
	} else if strings.HasPrefix(p.rest, "$(") {
		p.next()
		return p.group(), true
	}
	use := p.match(variableUse)
	if use == nil {
		p.require(!strings.HasPrefix(p.rest, "${")) // ${C:\a.txt} is the content of a file
		return word{}, false
	}
	switch name, _ := variableName(use[1] + use[2]); name {
	case "lastexitcode":
		return p.exitCode(), true
	case "null":
		return literal(""), true
	case "true", "false":
		return literal(strings.ToUpper(name[:1]) + name[1:]), true
	case "home", "pwd":
		return variable(strings.ToUpper(name)), true
	default:
		return variable(name), true
	}
}

// variableName returns the name that a variable has in Bash: in capitals if it is in the environment, and otherwise
// in small letters. PowerShell ignores the case, and keeps $env:path and $path apart.
func variableName(written string) (name string, exported bool) {
	name = strings.ToLower(written)
	if name, exported = strings.CutPrefix(name, "env:"); exported {
		return strings.ToUpper(name), true
	}
	return strings.TrimPrefix(strings.TrimPrefix(name, "global:"), "script:"), false
}

// quoted reads a string or a here-string.
func (p *powerShell) quoted() word {
	var w spelling
	var quote, end string
	if found := p.match(hereString); found != nil {
		if quote, end = found[1], "\n"+found[1]+"@"; p.eat(end[1:]) {
			return literal("")
		}
	} else {
		quote = p.next()
		end = quote
	}
	for !p.failed {
		switch {
		case end == quote && p.eat(quote+quote):
			w.text.WriteString(quote)
		case p.eat(end):
			return w.word()
		case quote == `"`:
			p.piece(&w)
		default:
			w.text.WriteString(p.next())
		}
	}
	return unknown()
}

// group reads (…).
func (p *powerShell) group() word {
	list := p.enclosed("(", ")")
	if len(list) == 1 && list[0].value != nil {
		return *list[0].value
	}
	all := merge(list)
	value := outputOf(all.bash)
	value.group = all
	return value
}
