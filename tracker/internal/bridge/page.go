package bridge

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"runtime/debug"
	"slices"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/share"
	"taskreplay/tracker/internal/summary"
	"taskreplay/tracker/internal/text"
)

// A batch is small enough for the page to parse within a frame or two.
const (
	stepBatch = 2000
	taskBatch = 250
)

// collectLess trades memory for time where the input is small enough to afford
// it. In WebAssembly the collector has no other core to run on.
func collectLess(size int64) {
	percent := 150
	if size < 128<<20 {
		percent = 400
	}
	debug.SetGCPercent(percent)
}

// putOffCollecting lets the heap reach 64 MB before the first collection, which most runs never do.
func putOffCollecting() {
	usual := debug.SetGCPercent(1600) // of the 4 MB that Go starts from
	runtime.AddCleanup(new([16]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

type hostFile struct {
	host   Host
	number int
}

func (f hostFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.host.ReadAt(f.number, p, offset)
	if err == nil && n < len(p) {
		err = io.EOF
	}
	return n, err
}

func (f hostFile) Write(p []byte) (int, error) { return len(p), f.host.Append(f.number, p) }

func (b *Bridge) newStore() (run.Store, error) {
	b.files++
	return hostFile{b.host, b.files - 1}, nil
}

// An OpenRequest lists the host's files.
type OpenRequest struct {
	Files []struct {
		Name     string `json:"name"`
		Size     int64  `json:"size"`
		InFolder bool   `json:"inFolder,omitempty"`
		Modified int64  `json:"modified,omitempty"`
		Shown    bool   `json:"shown,omitempty"`
	} `json:"files"`
	// Merge opens files of different sessions as one run.
	Merge bool `json:"merge,omitempty"`
	// Going is set if the files are still being written.
	Going bool `json:"going,omitempty"`
}

// An Opening is the files that were read as one run, or none if they hold several.
type Opening struct {
	Files []int `json:"files,omitempty"`
}

// take makes the host's files those of a request.
func (b *Bridge) take(data []byte) (request OpenRequest, files []library.File, err error) {
	err = json.Unmarshal(data, &request)
	var size int64
	for i, f := range request.Files {
		size += f.Size
		open := func() (io.ReadCloser, error) { return b.host.Open(i) }
		files = append(files, library.File{File: run.File{Name: f.Name, Size: f.Size, At: hostFile{b.host, i}, Open: open}, InFolder: f.InFolder, Shown: f.Shown, Modified: f.Modified})
	}
	b.files = len(files)
	collectLess(size)
	return request, files, err
}

// open reads a run, and emits its Replay in batches.
func (b *Bridge) open(data []byte) (Opening, error) {
	request, files, err := b.take(data)
	pick := library.PickOne(files, request.Merge)
	if err != nil || pick.Among != nil {
		return Opening{}, err
	}
	putOffCollecting()
	if b.run, err = run.Open(pick.Files, run.Options{NewStore: b.newStore, LeftOut: pick.LeftOut, Going: request.Going}); err != nil {
		return Opening{}, err
	}
	return Opening{Files: pick.Indexes}, b.emitReplay(b.run.Replay())
}

// load reads a run for exports, with its titles whole.
func (b *Bridge) load(request []byte) error {
	_, files, err := b.take(request)
	if err != nil {
		return err
	}
	whole, err := run.Open(library.PickOne(files, true).Files, run.Options{Whole: true, NewStore: b.newStore})
	if err == nil {
		b.sharer = share.Of(whole)
		b.sharer.Progress = func(done, total int) {
			if done%50 == 0 || done == total {
				b.host.Progress(done, total)
			}
		}
	}
	return err
}

// emitReplay sends the Replay without its long arrays, then each of those in parts for the page to append.
func (b *Bridge) emitReplay(r *replay.Replay) error {
	head := *r
	head.Summary, head.Diffs = summary.Of(r), nil
	head.Steps, head.Tasks, head.Findings, head.Chapters, head.Jobs = nil, nil, nil, nil, nil
	parts := []replay.Replay{head}
	// Tasks go first, so that the page works on them while the steps are encoded.
	for tasks := range slices.Chunk(r.Tasks, taskBatch) {
		parts = append(parts, replay.Replay{Tasks: tasks})
	}
	for steps := range slices.Chunk(r.Steps, stepBatch) {
		if r.Detail != "" { // an export has bodies, which the page asks for one at a time
			steps = slices.Clone(steps)
			for i := range steps {
				steps[i].Body = nil
			}
		}
		parts = append(parts, replay.Replay{Steps: steps})
	}
	for findings := range slices.Chunk(r.Findings, stepBatch) {
		parts = append(parts, replay.Replay{Findings: findings})
	}
	for chapters := range slices.Chunk(r.Chapters, stepBatch) {
		parts = append(parts, replay.Replay{Chapters: chapters})
	}
	for jobs := range slices.Chunk(r.Jobs, stepBatch) {
		parts = append(parts, replay.Replay{Jobs: jobs})
	}
	var encoded bytes.Buffer
	for i := range parts {
		encoded.Reset()
		if err := text.WriteJSON(&encoded, &parts[i]); err != nil {
			return err
		}
		if err := b.host.Emit(encoded.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bridge) search(request []byte) ([]run.Match, error) {
	var r struct {
		Query string `json:"query"`
		First int    `json:"first"`
		Last  int    `json:"last"`
	}
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, err
	}
	return b.run.Search(r.Query, r.First, r.Last)
}

// diff returns null where a saved Replay has no diff of the scope.
func (b *Bridge) diff(request []byte) ([]replay.FileDiff, error) {
	files, err := b.diffOf(request, true)
	if errors.Is(err, run.ErrNoDiff) {
		return nil, nil
	}
	shown := make([]replay.FileDiff, len(files))
	for i, f := range files {
		f.Path, f.Hunks, f.Text = text.Line(f.Path), text.CleanDiff(f.Hunks), text.CleanDiff(f.Text)
		shown[i] = f
	}
	return shown, err
}

func (b *Bridge) diffOf(request []byte, texts bool) ([]replay.FileDiff, error) {
	var scope replay.Scope
	if err := json.Unmarshal(request, &scope); err != nil {
		return nil, err
	}
	return b.run.Diff(scope, texts)
}

func (b *Bridge) patch(request []byte) (string, error) {
	files, err := b.diffOf(request, false)
	patch, _ := changes.Patch(files)
	return patch, err
}

// export emits the content, and returns what its author should know.
func (b *Bridge) export(request []byte) (*share.Export, error) {
	var options share.Options
	if err := json.Unmarshal(request, &options); err != nil {
		return nil, err
	}
	export, err := b.sharer.Make(options)
	if err != nil {
		return nil, err
	}
	return export, b.host.Emit(export.Content)
}
