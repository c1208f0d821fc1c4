package vscode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A request is a prompt with all that answered it. That is there twice: as the parts that the user was shown, which
// give the order, and as the rounds of calls that the model made, which alone have arguments and results.

func (r *reader) request(request *node) {
	r.prompts = append(r.prompts, request.get("message") != nil && request.get("confirmation") == nil)
	if request.get("message") == nil {
		return
	}
	parts, calls := partsOf(request), callsOf(request)
	r.Time, r.Turn, r.Agent = request.get("timestamp").number(), "", event.Agent{}
	r.requestID, r.pieces = cmp.Or(request.get("requestId").text(), fmt.Sprint(request.at.Line, request.at.Item)), 0
	r.Model = cmp.Or(strings.TrimPrefix(request.get("modelId").text(), "copilot/"), r.Model)
	r.Cwd = cmp.Or(r.Cwd, workspaceOf(request, parts))
	r.prompt(request)
	pair(parts, calls)
	ended := r.Time + request.get("result", "timings", "totalElapsed").number()
	r.response(parts, calls, ended)
	r.Time = ended
	r.end(request)
}

// next makes the next event one at a place, and returns an id for it. An export and the store give it the same.
func (r *reader) next(at event.Place) (id string) {
	r.At, r.pieces = at, r.pieces+1
	id = fmt.Sprint(r.requestID, " ", r.pieces)
	r.Identify(id)
	return id
}

var workspaceFolder = text.Pattern(`following folders:\n- (.*\S)`)

func workspaceOf(request *node, parts []*part) string {
	for _, p := range parts {
		if folder := p.BaseURI.path(); folder != "" {
			return strings.TrimSuffix(folder, "/")
		}
	}
	context := format.TextOf(request.get("result", "metadata", "renderedGlobalContext").raw())
	if found := workspaceFolder().FindStringSubmatch(context); found != nil {
		return found[1]
	}
	return ""
}

func (r *reader) prompt(request *node) {
	for _, n := range request.get("editedFileEvents").all() {
		var news editedFile
		if rawjson.Decode(n.raw(), &news); news.EventKind > kept {
			r.used(news.use(), n.at, n.at)
		}
	}
	message := request.get("message")
	if r.next(message.at); request.get("confirmation") != nil { // a button, such as "Try Again"
		r.Say(replay.MessageStep, message.get("text").text())
	} else {
		r.Say(replay.PromptStep, cmp.Or(message.get("text").text(), "(an attachment)"))
	}
}

// response emits the parts in their order. A call that no part shows stands before the next that one does.
func (r *reader) response(parts []*part, calls []*roundCall, ended int64) {
	useUnshown := func(until *roundCall) {
		for ; len(calls) > 0 && calls[0] != until; calls = calls[1:] {
			if c := calls[0]; !c.isShown {
				r.used(c.use(c.output()), c.at, c.resultAt())
			}
		}
	}
	edited := editedBy(calls)
	var editor *part // the latest that edits, if no call is known for it
	lastWork := len(parts) - 1
	for lastWork >= 0 && !parts[lastWork].isWork() {
		lastWork--
	}
	for i, p := range parts {
		if r.Agent = (event.Agent{}); i == lastWork+1 {
			useUnshown(nil)
			r.Time = ended
		}
		switch r.next(p.at); p.Kind {
		case invocation:
			if slices.Contains(calls, p.call) {
				useUnshown(p.call)
			}
			if r.invoked(p); p.isEditing() && p.call == nil {
				editor = p
			} else if p.isEditing() {
				editor = nil
			}
		case "textEditGroup", "notebookEditGroup":
			if editor != nil {
				r.Agent.Call = editor.Subagent
			}
			if editor != nil || !edited[fileKey(p.URI.path())] {
				r.used(p.use(""), p.at, p.at)
			}
		case "thinking":
			r.Say(replay.ThinkingStep, p.words())
		default:
			if words := p.words(); words != "" {
				r.SayMore(replay.ReplyStep, words)
			}
		}
	}
	useUnshown(nil)
}

// editedBy returns the files that some calls name as those that they edit.
func editedBy(calls []*roundCall) map[string]bool {
	files := map[string]bool{}
	for _, c := range calls {
		for _, e := range c.use("").Changes {
			files[fileKey(e.Path)] = true
		}
	}
	return files
}

// fileKey is the same for the spellings that a call and a part have of one path on Windows.
func fileKey(path string) string { return strings.ToLower(project.Slashed(path)) }

func (r *reader) invoked(p *part) {
	r.Agent.Call = p.Subagent
	switch c := p.call; {
	case c == nil && (p.isEditing() || strings.HasSuffix(p.ToolID, "_internal")): // its textEditGroup is the edit
	case c == nil:
		r.used(p.use(""), p.at, p.at)
	case p.Specific.Kind == terminalData || p.Specific.Kind == listData || p.isDenied():
		r.used(p.use(c.output()), p.at, cmp.Or(c.resultAt(), p.at))
	default:
		u := c.use(c.output())
		if u.Step == replay.AgentStep {
			u.ID = p.ToolCallID // by which the parts of its subagent name it
		}
		r.used(u, c.at, c.resultAt())
	}
}

// used emits a call at one place, and its result at another unless that is none.
func (r *reader) used(u *format.Use, call, result event.Place) {
	u.ID = cmp.Or(u.ID, r.next(call))
	if r.Called(u); result != (event.Place{}) {
		r.At = result
		r.Answered(u.ID, func(*event.Call) *format.Use { return u })
	}
}

func (r *reader) end(request *node) {
	const cancelledState = 2
	failure := request.get("result", "errorDetails")
	reason := failure.get("message").text()
	r.Agent = event.Agent{}
	r.next(cmp.Or(failure, request.get("result", "timings"), request.get("message")).at)
	switch {
	case string(request.get("isCanceled").raw()) == "true" || reason == "Canceled" ||
		request.get("modelState", "value").number() == cancelledState:
		r.End(event.End{Ending: replay.Interrupted})
	case reason != "":
		r.End(event.End{Ending: replay.Errored, Reason: text.FirstLine(reason)})
	case request.get("result") != nil:
		r.End(event.End{Ending: replay.Finished})
	}
}

// An editedFile is news of what the user did about a file's edits, since the request before.
type editedFile struct {
	EventKind int
	URI       uri
}

// kept is the EventKind of edits that the user left as they were. The others are of undoing them, and of editing on.
const kept = 1

func (f *editedFile) use() *format.Use {
	u := &format.Use{Call: event.Call{Tool: "the user", Aside: true}}
	u.Printed = "The user undid the edits to this file, or changed it further."
	u.Edit(event.Edit{Path: f.URI.path()})
	return u
}
