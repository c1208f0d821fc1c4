package codex

import (
	"cmp"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// An outcome is what the text of a result tells. There is no flag for an error.
type outcome struct {
	output  string
	exit    *int
	session string // of a command that is still running
	// ran is set if the text is known to be what a command printed, and not a message of Codex's own.
	ran bool
	cut bool // the end of the output may be missing
	// unclear is set if the result is somewhere in a script's output, and cannot be told from the rest.
	unclear bool
}

// texts returns the parts of a call's output.
func (p *payload) texts() []string {
	if !rawjson.IsObject(p.Output) {
		return textsOf(p.Output)
	} else if content := fieldsOf(p.Output)["content"]; content != nil {
		return textsOf(content)
	}
	return []string{string(p.Output)}
}

func (p *payload) outcome() outcome { return readOutcome(strings.Join(p.texts(), "")) }

var (
	headerLines = text.Pattern(`^(?:[A-Z].{0,100}\r?\n){1,8}?Output:(?:\r?\n|$)`)
	exitLine    = text.Pattern(`(?m)^(?:Process exited with code|Exit code:) (-?\d+)\r?$`)
	runningLine = text.Pattern(`(?m)^Process running with session ID (\d+)\r?$`)
)

// readOutcome reads a result that is JSON, or text after some lines of header, or plain text.
func readOutcome(result string) outcome {
	if o, ok := jsonOutcome(result); ok {
		return o
	}
	header := headerLines().FindString(result)
	o := outcome{output: result[len(header):], ran: header != ""}
	if found := exitLine().FindStringSubmatch(header); found != nil {
		o.exit = number(found[1])
	} else if found := runningLine().FindStringSubmatch(header); found != nil {
		o.session = found[1]
	}
	return o
}

func jsonOutcome(result string) (o outcome, ok bool) {
	var told struct {
		Output   *string
		Exit     *int            `json:"exit_code"`
		Session  json.RawMessage `json:"session_id"`
		Metadata struct {
			Exit *int `json:"exit_code"`
		}
	}
	if !strings.HasPrefix(result, "{") || !rawjson.Decode([]byte(result), &told) || told.Output == nil {
		return o, false
	}
	o = outcome{output: *told.Output, exit: cmp.Or(told.Exit, told.Metadata.Exit), ran: true}
	o.session = rawjson.String(told.Session)
	return o, o.exit != nil || o.session != ""
}

func number(digits string) *int {
	if n, err := strconv.Atoi(strings.TrimSpace(digits)); err == nil {
		return &n
	}
	return nil
}

func (o outcome) isRunning() bool { return o.exit == nil && o.session != "" }

// These match the first line of a message of Codex's own.
var (
	refusal = text.Pattern(`(?i)rejected|failed to parse|verification failed|unsupported call|invalid patch|` +
		`approval policy|blocked by|not allowed`)
	failure = text.Pattern(`(?i)fail|error|timed out|denied|invalid|unable to|missing|cannot|unavailable`)
	stopped = text.Pattern(`^(?:Wall time: .*\n)?aborted(?: by user.*)?\s*$`)
)

func isRefusal(message string) bool { return refusal().MatchString(text.FirstLine(message)) }

// complete gives a call its result.
func (o outcome) complete(u *format.Use) *format.Use {
	u.Printed = o.output
	switch u.Step {
	case replay.CommandStep:
		o.completeCommand(u)
	case replay.EditStep:
		o.completePatch(u)
	case replay.AgentStep:
		completeSpawn(u, o.output)
	case replay.TaskStep:
		if !strings.HasPrefix(o.output, "Plan updated") {
			u.Fail(o.output, true)
		}
	default:
		if strings.HasPrefix(o.output, "unsupported call") {
			u.Fail(o.output, true)
		}
	}
	u.Response = responseTo(u)
	return u
}

func (o outcome) completeCommand(u *format.Use) {
	switch {
	case o.ran:
		u.Cut, u.Unclear = o.cut, o.unclear && !onlyLooks(u)
		exited(u, o.exit)
	case stopped().MatchString(o.output):
		u.ExitUnknown, u.Cut = true, true
	case isRefusal(o.output):
		u.Fail(o.output, true)
	case ownFailure().MatchString(o.output):
		u.Fail(o.output, false)
	default:
		u.ExitUnknown, u.Unclear = true, true
	}
}

// ownFailure matches what Codex says of a command that it could not see through.
var ownFailure = text.Pattern(`^(?:(?:exec_command|write_stdin|unified exec) failed|failed (?:in sandbox|to )|` +
	`exec(?:ution)? error|command timed out|sandbox)`)

func (o outcome) completePatch(u *format.Use) {
	switch {
	case strings.Contains(o.output, "Success.") || o.exit != nil && *o.exit == 0:
		u.Unclear = len(u.Changes) == 0
	case isRefusal(o.output):
		u.Fail(o.output, true)
	case o.exit != nil || stopped().MatchString(o.output) || failure().MatchString(text.FirstLine(o.output)):
		u.Fail(o.output, false)
	default:
		u.Changes, u.Unclear = nil, true
	}
}
