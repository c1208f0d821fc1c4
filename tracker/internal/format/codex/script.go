package codex

import (
	"cmp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// In its default mode Codex calls its tools from JavaScript, which is read here and never run.

var toolCalls = text.Pattern(`\btools\.(\w+)\(`)

// hasOwnRecords reports whether all that a script does is recorded apart from it.
func hasOwnRecords(script string) bool {
	calls := toolCalls().FindAllStringSubmatch(script, -1)
	return calls != nil && !slices.ContainsFunc(calls, func(call []string) bool {
		return call[1] != "exec_command" && call[1] != "apply_patch" && call[1] != "write_stdin"
	})
}

const unreadPlan = "Wrote a plan that cannot be read, since its script computes it"

// readScript makes a script that writes a plan a task call.
func readScript(u *format.Use, script string) {
	u.Title = text.FirstLine(script)
	if !strings.Contains(script, "update_plan") {
		return
	}
	switch plan, calls := lastPlan(script); {
	case plan != nil:
		readPlan(u, plan)
	case calls:
		u.Step, u.Change = replay.TaskStep, &event.Change{Op: event.Unread, Cause: unreadPlan}
	}
}

// scriptEnded takes a script's result. One that failed has still written its plan if it did that first, and failed at something else.
func scriptEnded(u *format.Use, header string) {
	if !strings.HasPrefix(header, "Script failed") {
		return
	}
	_, reason, _ := strings.Cut(u.Printed, "Script error:")
	calls := toolCalls().FindAllStringSubmatch(string(u.Input), 2)
	planned := u.Step == replay.TaskStep && len(calls) > 1 && calls[0][1] == "update_plan" && calls[1][1] != "update_plan" &&
		!strings.Contains(reason, "failed to parse") && !strings.Contains(reason, "update_plan") && !strings.Contains(reason, "SyntaxError")
	if !planned {
		u.Fail(cmp.Or(reason, u.Printed), false)
	}
}

type token struct {
	kind js.TokenType
	text string
}

// lastPlan returns, as JSON, the argument of a script's last call of update_plan, if that is a literal and the call is sure to be made.
func lastPlan(script string) (plan []byte, calls bool) {
	var tokens []token
	lexer := js.NewLexer(parse.NewInputString(script))
	for kind, data := lexer.Next(); kind != js.ErrorToken; kind, data = lexer.Next() {
		if kind != js.WhitespaceToken && kind != js.LineTerminatorToken && kind != js.CommentToken && kind != js.CommentLineTerminatorToken {
			tokens = append(tokens, token{kind, string(data)})
		}
	}
	depth, conditional := 0, false
	for i, t := range tokens {
		switch t.text {
		case "{":
			depth++
		case "}":
			depth--
		case "if", "?", "&&", "||", "=>", "for", "while":
			conditional = true
		case ";":
			conditional = false
		case "update_plan":
			if i+1 < len(tokens) && tokens[i+1].text == "(" {
				if plan, calls = literal(tokens[i+2:]), true; depth > 0 || conditional {
					plan = nil
				}
			}
		}
	}
	return plan, calls
}

// literal returns the value that some tokens begin with as JSON, or nil if it is computed.
func literal(tokens []token) []byte {
	var out []byte
	for i, t := range tokens[:max(0, len(tokens)-1)] {
		switch next := tokens[i+1].text; {
		case t.kind == js.StringToken || t.kind == js.TemplateToken:
			out = append(out, quoted(t.text)...)
		case js.IsIdentifierName(t.kind) && next == ":":
			out = append(out, `"`+t.text+`"`...)
		case t.text == "," && (next == "]" || next == "}"):
		default:
			out = append(out, t.text...)
		}
		if tokens[i+1].text == ")" {
			break
		}
	}
	if !rawjson.IsObject(out) || !rawjson.Decode(out, new(json.RawMessage)) {
		return nil
	}
	return out
}

var requote = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, "\\`", "`", `\$`, `$`, `"`, `\"`, "\n", `\n`, "\t", `\t`)

func quoted(s string) string { return `"` + requote.Replace(s[1:max(1, len(s)-1)]) + `"` }
