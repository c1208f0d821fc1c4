// Package saved writes and reads the three forms in which a Replay comes back:
// JSON, an HTML file and a link. A Review has the first two. docs/format.md
// describes them. What is read here is untrusted.
package saved

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// MaxSize is the size of the largest Replay that is written or read, as JSON.
const MaxSize = 400 << 20

const (
	// Slot is where a viewer takes its data block.
	Slot      = "<!--replay-->"
	blockOpen = `<script type="application/gzip" id="replay">`
	// proseOpen begins the viewer's Markdown lexer, which only full detail needs.
	proseOpen = `<script id="prose">`
	// The viewer has a script that shows a Replay, and a script and styles for a Review. A file has one or the other.
	runOpen         = `<script id="run">`
	reviewOpen      = `<script id="review">`
	reviewStyleOpen = `<style id="review-style">`
	linkKey         = "replay="
	// maxDepth leaves room for a task's metadata at the depth that a reader keeps.
	maxDepth = 120
)

// JSON returns the Replay as JSON.
func JSON(r *replay.Replay) ([]byte, error) { return encode(r) }

func encode(value any) ([]byte, error) {
	data, err := text.JSON(value)
	if len(data) > MaxSize {
		const tooLarge = "the replay would be over %d MB, too large to open again; choose less detail"
		return nil, fmt.Errorf(tooLarge, MaxSize>>20)
	}
	return data, err
}

func pack(value any, encoding *base64.Encoding) (string, error) {
	data, err := encode(value)
	if err != nil {
		return "", err
	}
	level := gzip.DefaultCompression
	if len(data) < 1<<20 {
		level = gzip.BestCompression
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, level)
	w.Write(data)
	w.Close()
	return encoding.EncodeToString(packed.Bytes()), nil
}

// HTML returns the viewer with the Replay in it.
func HTML(r *replay.Replay, viewer string) (string, error) {
	if viewer = without(without(viewer, reviewOpen), reviewStyleOpen); r.Detail != replay.DetailFull {
		viewer = without(viewer, proseOpen)
	}
	return fill(viewer, r)
}

// without returns the viewer without the element that begins so.
func without(viewer, open string) string {
	before, rest, _ := strings.Cut(viewer, open)
	name, _, _ := strings.Cut(open[1:], " ")
	_, after, _ := strings.Cut(rest, "</"+name+">")
	return before + after
}

func fill(viewer string, value any) (string, error) {
	packed, err := pack(value, base64.StdEncoding)
	return strings.Replace(viewer, Slot, blockOpen+packed+"</script>", 1), err
}

// Link returns the address of a hosted page with the Replay in its fragment.
func Link(r *replay.Replay, base string) (string, error) {
	packed, err := pack(r, base64.RawURLEncoding)
	base, _, _ = strings.Cut(base, "#")
	return base + "#" + linkKey + packed, err
}

// HeadSize is how much of a file Recognise needs.
const HeadSize = 64 << 10

var (
	jsonHead = regexp.MustCompile(`"format"\s*:\s*"(?:` + replay.Format + `|` + replay.ReviewFormat + `)"`)
	htmlHead = regexp.MustCompile(`(?is)^<!doctype html.*<meta name="generator" content="taskreplay`)
	linkData = regexp.MustCompile(`^[\w-]*`)
	linkHead = regexp.MustCompile(`^[^\s{]*#(?:[^\s#]*&)?` + linkKey + `([^\s&]*)`)
)

// Recognise reports whether a file that begins with head is a saved Replay or Review.
func Recognise(head []byte) bool {
	switch head = bytes.TrimSpace(head); {
	case bytes.HasPrefix(head, []byte("{")):
		// In a transcript, a record can mention the format only below its top level.
		head, _, _ = bytes.Cut(head, []byte("}\n{"))
		if !bytes.Contains(head, []byte(`"`+replay.Format)) {
			return false
		}
		at := jsonHead.FindIndex(head)
		return at != nil && frame.OpenAt(head[:at[0]]) == 1
	case bytes.HasPrefix(head, []byte("<")):
		return htmlHead.Match(head)
	}
	return linkHead.Match(head)
}

// Read reads a file that Recognise accepted. If it holds a Review, the error is ErrReview.
func Read(data []byte) (*replay.Replay, error) {
	var r replay.Replay
	if err := replayKind.read(data, &r); err != nil {
		return nil, err
	}
	return &r, nil
}

// unwrap returns the JSON that a file holds.
func unwrap(data []byte) (_ []byte, err error) {
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	switch data = bytes.TrimSpace(data); {
	case bytes.HasPrefix(data, []byte("{")):
	case bytes.HasPrefix(data, []byte("<")):
		_, block, found := bytes.Cut(data, []byte(blockOpen))
		if !found {
			return nil, errors.New("this is a taskreplay page with no replay in it")
		}
		block, _, _ = bytes.Cut(block, []byte("<"))
		if data, err = unpack(block, base64.StdEncoding, "this replay file is cut or damaged"); err != nil {
			return nil, err
		}
	default:
		_, fragment, _ := bytes.Cut(data, []byte("#"))
		_, packed, _ := bytes.Cut(fragment, []byte(linkKey))
		packed = linkData.Find(packed) // without any punctuation of the sentence that it stood in
		const damaged = "this link is cut or damaged. " +
			"Chat tools cut long links: ask for the whole link, or for the HTML file"
		if data, err = unpack(packed, base64.RawURLEncoding, damaged); err != nil {
			return nil, err
		}
	}
	return bytes.TrimSpace(data), nil
}

var errTooLarge = fmt.Errorf("this replay is over the limit of %d MB", MaxSize>>20)

// unpack relies on gzip's checksum and length to tell a cut or altered payload.
func unpack(packed []byte, encoding *base64.Encoding, damaged string) ([]byte, error) {
	r, err := gzip.NewReader(base64.NewDecoder(encoding, bytes.NewReader(packed)))
	if err != nil {
		return nil, errors.New(damaged)
	}
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	switch {
	case len(data) > MaxSize:
		return nil, errTooLarge
	case err != nil:
		return nil, errors.New(damaged)
	}
	return data, nil
}

// A kind is a stored format.
type kind struct {
	noun, format string
	version      int // the latest
}

var (
	replayKind = kind{"replay", replay.Format, replay.Version}
	reviewKind = kind{"review", replay.ReviewFormat, replay.ReviewVersion}
)

func (k kind) read(file []byte, into interface{ Validate() error }) error {
	data, err := unwrap(file)
	if err != nil {
		return err
	}
	// An empty object costs three bytes here and a hundred in memory.
	if frame.Depth(data) > maxDepth || frame.Objects(data) > 10*replay.MaxSteps {
		return fmt.Errorf("this %s is damaged: it is nested too deeply or has too many parts", k.noun)
	}
	var head struct {
		Format  string
		Version int
	}
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return fmt.Errorf("this %s file is cut or damaged: %w", k.noun, err)
	case k == replayKind && head.Format == replay.ReviewFormat:
		return ErrReview
	case k == reviewKind && head.Format == replay.Format:
		return errors.New("this is a saved replay of one run, and not a review")
	case head.Format != k.format || head.Version < 1:
		return fmt.Errorf("this %s is damaged: it does not name its format and version", k.noun)
	case head.Version > k.version:
		return fmt.Errorf("this %s was saved by a newer taskreplay, in format version %d; "+
			"this one reads up to version %d, so update it", k.noun, head.Version, k.version)
	}
	if err = json.Unmarshal(data, into); err == nil {
		err = into.Validate()
	}
	if err != nil {
		return fmt.Errorf("this %s is damaged: %w", k.noun, err)
	}
	return nil
}
