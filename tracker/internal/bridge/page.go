package bridge

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"runtime/debug"
	"slices"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/saved"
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
	// Name is that of a library.Errand.
	Name string `json:"name,omitempty"`
	// Query is what to search a run for.
	Query run.Query `json:"query,omitzero"`
	// Merge opens files of different sessions as one run.
	Merge bool `json:"merge,omitempty"`
	// ForPatch is set while a patch waits for its sessions. Transcripts are then not read as a run.
	ForPatch bool `json:"forPatch,omitempty"`
	// Now is set if the files are watched, and Grew once they have been seen to grow; see run.Options.
	Now  int64 `json:"now,omitempty"`
	Grew int64 `json:"grew,omitempty"`
}

// An Opening is the files that were read as one run, or none if they hold several.
type Opening struct {
	Files []int `json:"files,omitempty"`
	// Folders are where more of them can appear.
	Folders []string `json:"folders,omitempty"`
	// Sessions has the agent's own id of each session in them.
	Sessions []string `json:"sessions,omitempty"`
	// GoingUntil is when to read them again though they have not changed, since the run then counts as over.
	GoingUntil int64 `json:"goingUntil,omitempty"`
	// Blank says why watched files hold no run yet.
	Blank string `json:"blank,omitempty"`
	// Change is the index of a file that is a patch or a saved Review. No run is read then.
	Change *int `json:"change,omitempty"`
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
	if err != nil {
		return Opening{}, err
	} else if patch, err := patchAmong(files); patch != nil || err != nil {
		return Opening{Change: patch}, err
	} else if request.ForPatch && !isOneSavedFile(files) {
		return Opening{}, nil
	}
	pick := library.PickOne(files, request.Merge)
	if pick.Among != nil {
		return Opening{}, nil
	}
	putOffCollecting()
	options := run.Options{Hurried: true, NewStore: b.newStore, LeftOut: pick.LeftOut, Now: request.Now, Grew: request.Grew}
	if b.run, err = run.Open(pick.Files, options); err != nil {
		if errors.Is(err, saved.ErrReview) {
			return Opening{Change: &pick.Indexes[0]}, nil
		} else if request.Now > 0 && library.AreBlank(pick.Files) {
			return Opening{Blank: err.Error()}, nil
		}
		return Opening{}, err
	}
	b.picked = pick.Indexes
	return b.opening(), b.emitRun()
}

func (b *Bridge) opening() Opening {
	return Opening{Files: b.picked, Folders: b.run.Folders(), Sessions: b.run.Sessions(), GoingUntil: b.run.GoingUntil()}
}

// grow reads what has been appended to some of the files that were opened, and emits the Replay as open does.
// It emits nothing if they must be opened afresh.
func (b *Bridge) grow(data []byte) (Opening, error) {
	var request struct {
		Sizes map[int]int64 `json:"sizes"` // by the host's numbers
		Now   int64         `json:"now"`
		Grew  int64         `json:"grew"`
	}
	if err := json.Unmarshal(data, &request); err != nil {
		return Opening{}, err
	}
	sizes := map[int]int64{}
	for file, size := range request.Sizes {
		sizes[slices.Index(b.picked, file)] = size // Grow refuses the -1 of a file that was left out
	}
	if !b.run.Grow(sizes, request.Now, request.Grew) {
		return Opening{}, nil
	}
	return b.opening(), b.emitRun()
}

// isOneSavedFile reports whether all that the user chose is a saved Replay or Review.
func isOneSavedFile(files []library.File) bool {
	alone := len(files) == 1 || len(files) > 1 && files[1].Shown
	return alone && saved.Recognise(files[0].Head(saved.HeadSize))
}

// emitRun emits the Replay of the open run, with the counts of its net diff unless they take long.
func (b *Bridge) emitRun() (err error) {
	if len(b.run.Replay().Steps) <= measuredAtOnce {
		err = b.run.Measure()
	} else {
		b.run.PutOffMeasuring()
	}
	return errors.Join(err, b.emitReplay(b.run.Replay()))
}

// measuredAtOnce is the most steps for which opening waits for the counts of the net diff.
const measuredAtOnce = 2000

// Counts are the parts of a Replay that hold counts of the net diff.
type Counts struct {
	Summary []replay.SummaryLine `json:"summary"`
	Story   []replay.StoryEntry  `json:"story,omitempty"`
	// Work is that of each scope, by its name.
	Work map[string]replay.Work `json:"work"`
}

// measure gives the counts, and the part of the story, that opening did not wait for.
func (b *Bridge) measure() (Counts, error) {
	b.run.Finish()
	err := b.run.Measure()
	counts := Counts{summary.Of(b.run.Replay()), summary.Story(b.run.Replay()), map[string]replay.Work{}}
	for name, scope := range b.run.Replay().Scopes() {
		if scope.Work != nil {
			counts.Work[name] = *scope.Work
		}
	}
	return counts, err
}

// load reads a run for exports, with its titles whole.
func (b *Bridge) load(request []byte) error {
	_, files, err := b.take(request)
	if err != nil {
		return err
	}
	whole, err := run.Open(library.PickOne(files, true).Files, run.Options{Whole: true, NewStore: b.newStore})
	if err == nil {
		sharer := share.Of(whole)
		b.sharer, sharer.Progress = sharer, b.reportSteps
	}
	return err
}

// reportSteps passes on the progress of an export, though not at every step.
func (b *Bridge) reportSteps(done, total int) {
	if done%50 == 0 || done == total {
		b.host.Progress(done, total)
	}
}

// emitReplay sends the Replay without its long arrays, then each of those in parts for the page to append.
func (b *Bridge) emitReplay(r *replay.Replay) error {
	head := *r
	head.Summary, head.Story, head.Diffs = summary.Of(r), summary.Story(r), nil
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
	if errors.Is(err, replay.ErrNoDiff) {
		return nil, nil
	}
	return safeToShow(files...), err
}

// safeToShow returns copies of diffs without the characters that could mislead a reader.
func safeToShow(files ...replay.FileDiff) []replay.FileDiff {
	shown := make([]replay.FileDiff, len(files))
	for i, f := range files {
		f.Path, f.Hunks, f.Text = text.Line(f.Path), f.Hunks.Changed(text.Clean), text.CleanDiff(f.Text)
		shown[i] = f
	}
	return shown
}

func (b *Bridge) diffOf(request []byte, texts bool) ([]replay.FileDiff, error) {
	var scope replay.Scope
	if err := json.Unmarshal(request, &scope); err != nil {
		return nil, err
	}
	return b.run.Diff(scope, texts)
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
