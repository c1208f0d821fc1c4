package bridge

import (
	"slices"

	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A Patch is a net diff for git apply, with what its reader should know before applying it.
type Patch struct {
	// Text is empty if every file had to be left out.
	Text    string   `json:"text"`
	Remarks []string `json:"remarks,omitempty"` // sentences
	// Redacted is set if the patch is of a redacted replay, so that hidden text is there as placeholders.
	Redacted bool `json:"redacted,omitempty"`
}

func (b *Bridge) patch(request []byte) (*Patch, error) {
	files, err := b.diffOf(request, false)
	if err != nil {
		return nil, err
	}
	patch, remarks := changes.Patch(files)
	for i, remark := range remarks {
		remarks[i] = text.Line(remark)
	}
	r := b.run.Replay()
	if slices.ContainsFunc(r.Notices, func(n replay.Notice) bool { return n.Kind == replay.SubagentsNotice }) {
		remarks = append(remarks, "What the missing subagents changed is left out.")
	}
	return &Patch{Text: patch, Remarks: remarks, Redacted: r.Redacted}, nil
}
