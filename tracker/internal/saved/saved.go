// Package saved writes and reads the three forms in which a Replay comes back:
// JSON, an HTML file and a link. docs/format.md describes them. What is read
// here is untrusted.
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
	linkKey   = "replay="
	// maxDepth leaves room for a task's metadata at the depth that a reader keeps.
	maxDepth = 120
)

// JSON returns the Replay as JSON.
func JSON(r *replay.Replay) ([]byte, error) {
	data, err := text.JSON(r)
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the replay would be over %d MB, too large to open again; choose less detail", MaxSize>>20)
	}
	return data, err
}

func pack(r *replay.Replay, encoding *base64.Encoding) (string, error) {
	data, err := JSON(r)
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
	packed, err := pack(r, base64.StdEncoding)
	if before, rest, found := strings.Cut(viewer, proseOpen); found && r.Detail != replay.DetailFull {
		_, after, _ := strings.Cut(rest, "</script>")
		viewer = before + after
	}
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
	jsonHead = regexp.MustCompile(`"format"\s*:\s*"` + replay.Format + `"`)
	htmlHead = regexp.MustCompile(`(?is)^<!doctype html.*<meta name="generator" content="taskreplay`)
	linkData = regexp.MustCompile(`^[\w-]*`)
	linkHead = regexp.MustCompile(`^[^\s{]*#(?:[^\s#]*&)?` + linkKey + `([^\s&]*)`)
)

// Recognise reports whether a file that begins with head is a saved Replay.
func Recognise(head []byte) bool {
	switch head = bytes.TrimSpace(head); {
	case bytes.HasPrefix(head, []byte("{")):
		// In a transcript, a record can mention the format only below its top level.
		head, _, _ = bytes.Cut(head, []byte("}\n{"))
		if !bytes.Contains(head, []byte(`"`+replay.Format+`"`)) {
			return false
		}
		at := jsonHead.FindIndex(head)
		return at != nil && frame.OpenAt(head[:at[0]]) == 1
	case bytes.HasPrefix(head, []byte("<")):
		return htmlHead.Match(head)
	}
	return linkHead.Match(head)
}

// Read reads a file that Recognise accepted.
func Read(data []byte) (_ *replay.Replay, err error) {
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	switch data = bytes.TrimSpace(data); data[0] {
	case '{':
	case '<':
		_, block, found := bytes.Cut(data, []byte(blockOpen))
		if !found {
			return nil, errors.New("this is a taskreplay page with no replay in it")
		}
		block, _, _ = bytes.Cut(block, []byte("<"))
		if data, err = unpack(block, base64.StdEncoding, "this replay file is cut or damaged"); err != nil {
			return nil, err
		}
	default:
		_, packed, _ := bytes.Cut(data[bytes.IndexByte(data, '#'):], []byte(linkKey))
		packed = linkData.Find(packed) // without any punctuation of the sentence that it stood in
		if data, err = unpack(packed, base64.RawURLEncoding, "this link is cut or damaged. Chat tools cut long links: ask for the whole link, or for the HTML file"); err != nil {
			return nil, err
		}
	}
	return decode(data)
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

func decode(data []byte) (*replay.Replay, error) {
	data = bytes.TrimSpace(data)
	// An empty object costs three bytes here and a hundred in memory.
	if frame.Depth(data) > maxDepth || frame.Objects(data) > 10*replay.MaxSteps {
		return nil, errors.New("this replay is damaged: it is nested too deeply or has too many parts")
	}
	var head struct {
		Format  string
		Version int
	}
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return nil, fmt.Errorf("this replay file is cut or damaged: %w", err)
	case head.Format != replay.Format || head.Version < 1:
		return nil, errors.New("this replay is damaged: it does not name its format and version")
	case head.Version > replay.Version:
		return nil, fmt.Errorf("this replay was saved by a newer taskreplay, in format version %d; this one reads up to version %d, so update it", head.Version, replay.Version)
	}
	var r replay.Replay
	err := json.Unmarshal(data, &r)
	if err == nil {
		err = r.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("this replay is damaged: %w", err)
	}
	return &r, nil
}
