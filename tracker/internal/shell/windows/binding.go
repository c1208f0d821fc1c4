package windows

import (
	"slices"
	"strings"
)

// A binding has a cmdlet's arguments by the names of their parameters, in small letters.
type binding struct {
	values  map[string][]word // until they are taken
	order   []string          // the names, as they are written
	piped   bool              // it has input
	stage   *stage
	refused bool // it changes something in a way that is not followed
}

// Every cmdlet has these parameters.
const commonParameters = ` erroraction= ea= warningaction= errorvariable= verbose confirm whatif`

// translate fills in a stage. It returns false if the cmdlet changes something in a way that is not understood.
func (c cmdlet) translate(s *stage, name string, args []word, piped bool) bool {
	b := &binding{values: map[string][]word{}, piped: piped, stage: s}
	understood, bash := b.bind(c.parameters+commonParameters, args), ""
	ownRedirects := len(s.redirects) > 0
	if understood && !b.has("whatif") {
		bash = c.bash(b)
	}
	if bash == "" {
		s.command = call(name, args...)
		return !b.refused && (understood || !c.changes)
	}
	var unused []word
	for _, parameter := range b.order {
		unused = append(unused, b.take(parameter)...)
	}
	s.command = keeping(unused, bash)
	s.sink = s.sink && s.command == bash && !ownRedirects
	return true
}

// bind gives each argument to a parameter, and reports whether all have found one.
func (b *binding) bind(parameters string, args []word) bool {
	declared := strings.Fields(parameters)
	var positional []word
	for ; len(args) > 0; args = args[1:] {
		arg, written := args[0], strings.ToLower(args[0].parameter)
		if written == "" {
			positional = append(positional, arg)
			continue
		}
		at := slices.IndexFunc(declared, func(d string) bool { return strings.HasPrefix(d, written) })
		if at < 0 {
			return false
		}
		name := strings.TrimRight(declared[at], "=*#")
		switch _, value, attached := strings.Cut(arg.text, ":"); {
		case !arg.known || attached && value == "": // as in -Path:$x
			return false
		case name == declared[at] && value == "False": // as in -Recurse:$false
		case name == declared[at] || attached:
			b.set(name, literal(value))
		case len(args) == 1:
			return false
		default:
			args = args[1:]
			b.set(name, args[0])
		}
	}
	for _, d := range declared {
		name := strings.TrimRight(d, "#*")
		for name != d && len(positional) > 0 && (!b.has(name) || strings.HasSuffix(d, "*")) {
			b.set(name, positional[0])
			positional = positional[1:]
		}
	}
	return len(positional) == 0
}

func (b *binding) set(name string, value word) {
	if name == "literalpath" || name == "filepath" {
		name = "path"
	}
	b.values[name], b.order = append(b.values[name], itemsOf(value)...), append(b.order, name)
}

// has reports whether any of some parameters is given.
func (b *binding) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return b.values[name] != nil })
}

// take returns a parameter's values, and leaves it to the caller to keep them in the Bash.
func (b *binding) take(name string) []word {
	defer delete(b.values, name)
	return b.values[name]
}

// one takes a parameter that has one value.
func (b *binding) one(name string) word {
	values := b.take(name)
	if len(values) != 1 {
		return unknown(values...)
	}
	return values[0]
}

// paths takes the files to work on. They are unknown if they come from the pipeline, or if a filter picks them.
func (b *binding) paths() []word {
	if !b.has("path") || b.has("filter", "include", "exclude") {
		return []word{unknown(b.take("path")...)}
	}
	return b.take("path")
}

// option returns some Bash if a parameter is given.
func (b *binding) option(name, bash string) string {
	if b.has(name) {
		return bash
	}
	return ""
}

// redirect sends the cmdlet's output to files.
func (b *binding) redirect(arrow string, files ...word) {
	for _, file := range files {
		b.stage.redirects = append(b.stage.redirects, call(arrow, file))
	}
}
