package repository

import (
	"os"
	"path/filepath"
	"strings"

	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/saved"
	"taskreplay/tracker/internal/text"
)

// largestUntracked is the size past which a file that git does not know is taken for data, and not for work.
const largestUntracked = 1 << 20

// byProduct matches the names of what lies beside work under review: transcripts, logs and patches.
var byProduct = text.Pattern(`(?i)\.(?:jsonl|ndjson|log|patch|diff|mbox|orig|rej)$`)

// untracked returns the files that are neither added to git nor ignored, as new ones.
func (r *Repository) untracked() (files []patch.File, err error) {
	names, err := r.git("ls-files", "--others", "--exclude-standard", "-z")
	size := int64(0)
	for name := range strings.SplitSeq(names, "\x00") {
		onDisk := filepath.Join(r.top, name)
		info, err := os.Lstat(onDisk)
		if err != nil || !info.Mode().IsRegular() || info.Size() > largestUntracked || byProduct().MatchString(name) {
			continue
		} else if size += info.Size(); size > patch.MaxSize {
			return nil, patch.ErrTooLarge
		}
		f, err := patch.WholeFile(onDisk)
		if err != nil {
			return nil, err
		}
		f.Path, f.Untracked = name, true
		isOurExport := f.Hunks != nil && saved.Recognise([]byte(f.Hunks[0].After()))
		if !isOurExport {
			files = append(files, f)
		}
	}
	return files, err
}
