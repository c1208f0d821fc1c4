package windows

import "strings"

var (
	operator = pattern(`-[a-z]+|\+\+|--|\.\.|\?\?|[-+*/%!,]`)
	number   = pattern(`\d+(?:\.\d+)?(?:[kmg]b)?`)
	typeName = pattern(`\[(?:system\.)?([\w.]+)(?:\[[\w.,\[\]]*\])?\]`)
	member   = pattern(`(?:\.|::)([a-z_]\w*)`)
	tableKey = pattern(`(?:[\w-]+|'[^']*'|"[^"$]*")\s*=`)
)

// expression reads operands and operators. Only a lone operand or a list has a value that is worked out.
func (p *powerShell) expression() word {
	var operands []word
	commas, others := 0, 0
	for p.space(); !p.atEnd(endOfCommand+"]") && !redirection().MatchString(p.rest); p.space() {
		if p.eat("=") { // to a property or an element
			value, _ := p.assigned()
			operands, others = append(operands, value), others+1
		} else if found := p.match(operator); found == nil {
			operands = append(operands, p.operand())
		} else {
			if found[0] == "," {
				commas++
			} else {
				others++
			}
			if found[0] != "++" && found[0] != "--" {
				p.skip("\n")
			}
		}
	}
	if len(operands) == 1 && commas+others == 0 {
		return operands[0]
	}
	value := unknown(operands...)
	if others == 0 && commas > 0 && commas == len(operands)-1 {
		value.items = operands
	}
	return value
}

// operand reads a value with the properties, methods and indexes that follow it.
func (p *powerShell) operand() (value word) {
	defer p.nest()()
	var class string
	if dollar, found := p.dollar(); found {
		value = dollar
	} else if p.at(`'"`) || hereString().MatchString(p.rest) {
		value = p.quoted()
	} else if p.eat("@{") {
		value = p.table()
	} else if p.eat("@") || p.at("(") {
		value = p.group()
	} else if p.at("{") {
		value = outputOf(mayRun(merge(p.block()).bash))
	} else if found := p.match(typeName); found != nil {
		value, class = unknown(), found[1]
	} else if found := p.match(number); found != nil {
		value = literal(found[0])
	} else {
		p.require(false)
	}
	return p.members(value, class)
}

// members reads what follows a value. If that is a type, such as [IO.File], class is its name.
func (p *powerShell) members(value word, class string) word {
	parts := []word{value}
	for ; ; class = "" {
		if class == "" && p.eat("[") {
			parts = append(parts, p.expression())
			p.require(p.eat("]"))
		} else if found := p.match(member); found == nil {
			break
		} else if !p.at("(") {
			parts = append(parts, unknown())
		} else if result := p.method(class, strings.ToLower(found[1]), p.group()); class != "" {
			parts[0] = result
		} else {
			parts = append(parts, result)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return unknown(parts...)
}

// harmlessMethods, and the methods of harmlessClasses, run no program and change no file.
const (
	harmlessMethods = `replace trim trimstart trimend split substring contains containskey startswith endswith indexof
		lastindexof insert remove tostring tolower toupper padleft padright equals add addrange toarray where foreach
		match matches ismatch getstring getbytes gettype addseconds addminutes addhours adddays`
	harmlessClasses = `string regex math convert datetime timespan guid int char array console environment io.path
		text.encoding text.utf8encoding text.regularexpressions.regex`
)

// method returns the result of a call. It gives up on the line if the method might do anything that is not followed.
func (p *powerShell) method(class, name string, arguments word) word {
	args := itemsOf(arguments)
	var bash string
	switch isFile := among(class, "io.file"); {
	case isFile && among(name, "writealltext writealllines writeallbytes"):
		bash = call(call("Set-Content", args[1:]...)+" >", args[0])
	case isFile && among(name, "appendalltext appendalllines"):
		bash = call(call("Add-Content", args[1:]...)+" >>", args[0])
	case isFile && name == "delete":
		bash = call("rm", args...)
	case isFile && among(name, "move copy") && len(args) > 1:
		bash = keeping(args[2:], call(map[string]string{"move": "mv", "copy": "cp"}[name], args[:2]...))
	default:
		reads := isFile && (strings.HasPrefix(name, "read") || name == "exists")
		p.require(reads || among(class, harmlessClasses) || class == "" && among(name, harmlessMethods))
		return unknown(arguments)
	}
	result := outputOf(bash)
	result.group = &statement{bash: bash}
	return result
}

// table reads the rest of @{ key = value; … }.
func (p *powerShell) table() word {
	var values []word
	for p.skip(";\n"); p.match(tableKey) != nil; p.skip(";\n") {
		value, _ := p.assigned()
		values = append(values, value)
	}
	p.require(p.eat("}"))
	return unknown(values...)
}

// itemsOf returns the items of a list, or else the word alone.
func itemsOf(w word) []word {
	if w.items != nil {
		return w.items
	}
	return []word{w}
}
