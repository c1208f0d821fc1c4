package shell

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"

	"mvdan.cc/sh/v3/syntax"
)

// longestWord bounds what variables can expand to.
const longestWord = 2 * longestLine

var (
	inQuotes   = strings.NewReplacer(`\"`, `"`, `\\`, `\`, "\\`", "`", `\$`, `$`, "\\\n", "")
	inDocument = strings.NewReplacer(`\\`, `\`, "\\`", "`", `\$`, `$`, "\\\n", "")
	escapes    = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r", `\'`, "'", `\"`, `"`, `\\`, `\`)
)

// word returns what a word expands to. A pattern stays as it is written.
func (w *walker) word(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return w.parts(word.Parts, unquoted)
}

func unquoted(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	pieces := strings.Split(s, `\\`)
	for i := range pieces {
		pieces[i] = strings.ReplaceAll(pieces[i], `\`, "")
	}
	return strings.Join(pieces, `\`)
}

func (w *walker) parts(parts []syntax.WordPart, unescape func(string) string) (text string) {
	var all strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text = unescape(p.Value)
		case *syntax.SglQuoted:
			if text = p.Value; p.Dollar {
				text = escapes.Replace(text)
			}
		case *syntax.DblQuoted:
			text = w.parts(p.Parts, inQuotes.Replace)
		case *syntax.ParamExp:
			text = w.parameter(p)
		case *syntax.CmdSubst:
			text = w.substitute(p.Stmts)
		case *syntax.ProcSubst:
			w.substitute(p.Stmts)
			text = Unknown
		default:
			text = Unknown
		}
		if len(parts) == 1 {
			return text
		} else if all.WriteString(text); all.Len() > longestWord {
			return Unknown
		}
	}
	return all.String()
}

func (w *walker) parameter(p *syntax.ParamExp) string {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Repl != nil || p.Exp != nil {
		return Unknown
	}
	index, _ := p.Index.(*syntax.Word)
	switch name := p.Param.Value; {
	case name == "?":
		w.reported = w.last
		return StatusMark
	case index != nil && (name == "PIPESTATUS" && index.Lit() == "0" || name == "pipestatus" && index.Lit() == "1"):
		w.reported = w.lastPipe
		return StatusMark
	case p.Index != nil:
	case name == "HOME":
		return "~"
	case name == "PWD":
		return w.here()
	default:
		if value, set := w.variables[name]; set {
			if status, holdsOne := w.statuses[name]; holdsOne {
				w.reported = status
			}
			return value
		}
	}
	return Unknown
}

// here returns the current folder as a word that stays right only until the next cd.
func (w *walker) here() string {
	if project.IsAbsolute(w.dir) {
		return w.dir
	}
	return "."
}

func (w *walker) substitute(statements []*syntax.Stmt) string {
	first, outer := len(w.commands), w.inner
	w.subshell(func() Status { return w.list(statements, context{captured: true}) })
	inner := w.commands[first:]
	w.inner = slices.Concat(outer, inner)
	if len(inner) == 1 && inner[0].Program() == "pwd" {
		return w.here()
	} else if len(inner) == 1 {
		if text, known := inner[0].Prints(); known {
			return strings.TrimRight(text, "\n")
		}
	}
	return Unknown
}

// document returns the text of a here-document.
func (w *walker) document(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	unescape := inDocument.Replace
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) { // it is quoted
		unescape = func(s string) string { return s }
	}
	text := w.parts(r.Hdoc.Parts, unescape)
	if r.Op == syntax.DashHdoc {
		var trimmed strings.Builder
		for line := range strings.Lines(text) {
			trimmed.WriteString(strings.TrimLeft(line, "\t"))
		}
		return trimmed.String()
	}
	return text
}

// Prints returns what a command such as echo prints, with any marks, and whether that is all known.
func (c *Command) Prints() (text string, known bool) {
	args := c.Words[1:]
	switch program := c.Program(); {
	case program == ":" || program == "true":
	case program == "cat" && len(args) == 0 || program == "tee":
		if c.Input != nil {
			text = *c.Input
		} else if c.From != nil {
			return c.From.Prints()
		} else {
			return "", false
		}
	case program == "echo":
		end, escaped := "\n", false
		isFlag := func(arg string) bool { return len(arg) > 1 && arg[0] == '-' && strings.Trim(arg[1:], "neE") == "" }
		for ; len(args) > 0 && isFlag(args[0]); args = args[1:] {
			if escaped = escaped || strings.Contains(args[0], "e"); strings.Contains(args[0], "n") {
				end = ""
			}
		}
		if text = strings.Join(args, " "); escaped {
			return unescaped(text, end)
		} else if text += end; strings.Contains(text, `\`) { // shells differ on these
			return text, false
		}
	case program == "printf" && len(args) > 0:
		return printf(args[0], args[1:])
	default:
		return "", false
	}
	return text, !strings.ContainsAny(text, Unknown+StatusMark)
}

// unescaped reads the commonest backslash escapes. With any other, the text is not known.
func unescaped(s, end string) (string, bool) {
	others := strings.NewReplacer(`\\`, "", `\n`, "", `\t`, "").Replace(s)
	return escapes.Replace(s) + end, !strings.ContainsAny(others, `\`+Unknown+StatusMark)
}

func printf(format string, args []string) (text string, known bool) {
	format, known = unescaped(format, "")
	pieces := strings.Split(strings.ReplaceAll(format, "%d", "%s"), "%s")
	var all strings.Builder
	for again := true; again && all.Len() < longestWord; again = len(args) > 0 && len(pieces) > 1 {
		for i, piece := range pieces {
			if i > 0 && len(args) > 0 {
				all.WriteString(args[0])
				args = args[1:]
			}
			known = known && !strings.Contains(strings.ReplaceAll(piece, "%%", ""), "%")
			all.WriteString(strings.ReplaceAll(piece, "%%", "%"))
		}
	}
	return all.String(), known && all.Len() < longestWord && !strings.ContainsAny(all.String(), Unknown+StatusMark)
}
