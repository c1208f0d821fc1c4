package library

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A Walk lists the files under folders. It follows links, and enters no folder twice.
type Walk struct {
	// Skip, if set, says by its name whether a folder below a root is passed over.
	Skip func(folder string) bool
	// Problem is told of each folder and link that cannot be read.
	Problem func(error)

	entered map[string]bool // by real path
}

// Files returns the paths under a folder. Linked folders come last, so that a file that is also there without a link
// goes by its own path.
func (w *Walk) Files(root string) (paths []string) {
	if w.entered == nil {
		w.entered = map[string]bool{}
	}
	top, _ := realPath(root)
	for queue := []string{root}; len(queue) > 0; queue = queue[1:] {
		real, err := realPath(queue[0])
		if err != nil {
			w.Problem(err)
		} else if real == top || !holds(real, top) { // a link upwards would take in all that lies beside the root
			files, links := w.enter(queue[0], real)
			paths, queue = append(paths, files...), append(queue, links...)
		}
	}
	return paths
}

// enter returns the files under a folder, and the links there to other folders.
func (w *Walk) enter(folder, real string) (files, links []string) {
	if w.entered[real] {
		return nil, nil
	}
	w.entered[real] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.Problem(err)
	}
	for _, entry := range entries {
		path, isFolder := filepath.Join(folder, entry.Name()), entry.IsDir()
		if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // Windows calls a junction irregular
			target, err := os.Stat(path)
			if err != nil {
				w.Problem(err)
				continue
			}
			isFolder = target.IsDir()
		}
		switch {
		case !isFolder:
			files = append(files, path)
		case w.Skip != nil && w.Skip(entry.Name()):
		case entry.IsDir():
			moreFiles, moreLinks := w.enter(path, filepath.Join(real, entry.Name()))
			files, links = append(files, moreFiles...), append(links, moreLinks...)
		default:
			links = append(links, path)
		}
	}
	return files, links
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// holds reports whether a path lies under a folder.
func holds(folder, path string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(path, strings.TrimSuffix(folder, separator)+separator)
}
