package windows

import "strings"

// A word is an argument, or the value of an expression.
type word struct {
	bash  string // quoted, as one word
	text  string // its value, if known is set
	known bool
	// runs has the commands within bash, as "$(…)". They must stay in the line even where the value is left out.
	runs      string
	parameter string     // the name in an unquoted -Name
	items     []word     // of a list such as a,b
	group     *statement // what it runs, if it is nothing more than (…)
}

var plainWord = pattern(`[\w./:@%+,-]+$`)

// bashKeywords would be taken for syntax if they were not quoted.
const bashKeywords = `if then elif else fi for in do done while until case esac select function time coproc
	let declare local export readonly typeset nameref`

func literal(text string) word {
	if plainWord().MatchString(text) && !among(text, bashKeywords) {
		return word{bash: text, text: text, known: true}
	}
	return word{bash: "'" + strings.ReplaceAll(text, "'", `'\''`) + "'", text: text, known: true}
}

// unknown returns a value that the line does not tell, and that keeps the commands of the words it is made from.
func unknown(from ...word) word {
	var runs strings.Builder
	for _, w := range from {
		runs.WriteString(w.runs)
	}
	return word{bash: `"${_}"` + runs.String(), runs: runs.String()}
}

var bashName = pattern(`(?-i:[A-Za-z_]\w+|[A-Za-z])$`)

func variable(name string) word {
	if !bashName().MatchString(name) {
		return unknown()
	}
	return word{bash: `"${` + name + `}"`}
}

// outputOf returns a word for what some Bash prints.
func outputOf(script string) word {
	if strings.HasPrefix(script, "(") { // $(( would begin arithmetic
		script = " " + script
	}
	bash := `"$(` + script + `)"`
	return word{bash: bash, runs: bash}
}

// concat makes one word of several.
func concat(parts ...word) word {
	var bash, text, runs strings.Builder
	for _, part := range parts {
		if part.known {
			text.WriteString(part.text)
			continue
		} else if text.Len() > 0 {
			bash.WriteString(literal(text.String()).bash)
			text.Reset()
		}
		bash.WriteString(part.bash)
		runs.WriteString(part.runs)
	}
	if bash.Len() == 0 {
		return literal(text.String())
	} else if text.Len() > 0 {
		bash.WriteString(literal(text.String()).bash)
	}
	return word{bash: bash.String(), runs: runs.String()}
}

// A spelling collects a word a piece at a time.
type spelling struct {
	parts []word
	text  strings.Builder // what follows the parts
}

func (s *spelling) add(w word) {
	s.parts = append(s.parts, word{text: s.text.String(), known: true}, w)
	s.text.Reset()
}

func (s *spelling) word() word {
	return concat(append(s.parts, word{text: s.text.String(), known: true})...)
}

// joined makes one word of several, with a separator between them.
func joined(words []word, separator string) word {
	var all spelling
	for i, w := range words {
		if i > 0 {
			all.text.WriteString(separator)
		}
		all.add(w)
	}
	return all.word()
}

// call returns the Bash for a command: a start that is Bash already, and then some words.
func call(start string, words ...word) string {
	all := []string{start}
	for _, w := range words {
		all = append(all, w.bash)
	}
	return strings.Join(all, " ")
}

var anyCaseProgram = pattern(`[^/\\]*$|.*\.(?:exe|cmd|bat)$`)

// program returns the Bash that runs a program. Windows ignores the letter case of its name, and Bash does not.
func program(name word, args []word) string {
	if name.known && anyCaseProgram().MatchString(name.text) {
		base := strings.LastIndexAny(name.text, `/\`) + 1
		name = literal(name.text[:base] + strings.ToLower(name.text[base:]))
	}
	if among(name.text, "findstr findstr.exe") {
		return findstr(args)
	}
	return call(name.bash, args...)
}

// beside returns the path that a file has after it is given a new name, which leaves it in its folder.
func beside(file, name word) word {
	if !file.known {
		return concat(unknown(), literal("/"), name)
	} else if strings.ContainsAny(name.text, `/\`) {
		return name
	}
	return concat(literal(file.text[:strings.LastIndexAny(file.text, `/\`)+1]), name)
}

// mayRun returns Bash in which a script may or may not run.
func mayRun(script string) string { return "if test; then " + script + "; fi" }
