// Package project knows paths: where one lies as seen from the project, on any
// system, and whether it is code, a test, prose or scratch. It never looks at a disk.
package project

import (
	"path"
	"strings"

	"taskreplay/tracker/internal/text"
)

// Slashed returns a path with forward slashes.
func Slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// IsAbsolute reports whether a path with forward slashes means the same in any folder.
func IsAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~") || hasDrive(name)
}

func hasDrive(name string) bool { return len(name) > 2 && name[1:3] == ":/" }

// IsOutside reports whether a path, as seen from the project, is not known to lie in it.
func IsOutside(name string) bool {
	return IsAbsolute(name) || name == ".." || strings.HasPrefix(name, "../") || strings.HasPrefix(name, Unknown)
}

// Join returns the path that a name has in a folder, with forward slashes.
func Join(dir, name string) string {
	if name = Slashed(name); IsAbsolute(name) || strings.HasPrefix(name, Unknown) {
		dir = ""
	}
	if dir != "" && strings.Contains(dir+name, Unknown) { // cleaning could drop the unknown part
		return dir + "/" + name
	}
	return path.Join(dir, name)
}

// Within reports whether a folder is another, or lies inside it. One that is not wholly known is taken to.
func Within(inner, outer string) bool {
	inner, outer = path.Clean(inner), path.Clean(outer)
	return outer == "." || inner == outer || strings.HasPrefix(inner, outer+"/") || IsPattern(inner+outer)
}

// A Root is the folder that a run began in. The zero Root is one that is not known.
type Root struct {
	dir string // with forward slashes, and on Windows with its drive as in "C:/"
}

// RootAt returns the Root at a folder, as any system writes it.
func RootAt(dir string) Root { return Root{strings.TrimSuffix(Slashed(dir), "/")} }

// Known reports whether the transcript names the folder.
func (r Root) Known() bool { return r.dir != "" }

// Locate returns a name that was used in a folder as seen from the project.
// A path outside the project comes back absolute, and the project itself is ".".
func (r Root) Locate(dir, name string) string {
	name = Join(dir, name)
	if !r.Known() {
		return name
	}
	if strings.HasPrefix(name, "../") && !IsPattern(name) {
		name = path.Join(r.dir, name)
	}
	if rest, inside := r.cut(r.withHome(name)); inside {
		return rest
	}
	if hasDrive(r.dir + "/") {
		return withDrive(name)
	}
	return name
}

// Shorten returns a text without the project's folder, if it is a path in there. Any other text stays as it is.
func (r Root) Shorten(name string) string {
	if rest, inside := r.cut(Slashed(name)); inside && rest != "." {
		return rest
	}
	return name
}

// cut returns the part of an absolute path that lies inside the project.
func (r Root) cut(name string) (rest string, inside bool) {
	root := r.dir
	// Git Bash and WSL write the drives of Windows as folders, and Windows ignores the case of letters.
	onWindows := hasDrive(root+"/") || hasDrive(name)
	if onWindows {
		root, name = strings.TrimSuffix(withDrive(root+"/"), "/"), withDrive(name)
	}
	if root == "" || len(name) < len(root) {
		return "", false
	}
	start, rest := name[:len(root)], name[len(root):]
	if start != root && !(onWindows && strings.EqualFold(start, root)) {
		return "", false
	}
	if rest == "" || rest == "/" {
		return ".", true
	}
	return strings.CutPrefix(rest, "/")
}

var drive = text.Pattern(`^(?:(?:/mnt|/cygdrive)?/([A-Za-z])|([A-Za-z]):)/`)

// withDrive writes "/c/x", "/mnt/c/x" and "c:/x" as "C:/x".
func withDrive(name string) string {
	found := drive().FindStringSubmatch(name)
	if found == nil {
		return name
	}
	return strings.ToUpper(found[1]+found[2]) + ":/" + name[len(found[0]):]
}

var home = text.Pattern(`^(?:/root|(?:[A-Za-z]:)?/(?:home|Users)/[^/]+)`)

// IsHome reports whether a path is that of a user's home folder.
func IsHome(name string) bool { return name != "" && home().FindString(name) == name }

// withHome spells out a leading "~", by the home folder that the project lies in.
func (r Root) withHome(name string) string {
	if !strings.HasPrefix(name, "~/") {
		return name
	}
	if folder := home().FindString(r.dir); folder != "" {
		return folder + name[1:]
	}
	return name
}

var sourceFolder = text.Pattern(`/(?:src|lib|tests?|docs)(?:/.*)?$`)

// RootAround guesses the Root of a run that names none: the folder that all of its edited files are in.
func RootAround(files []string) Root {
	dir := ""
	for _, name := range files {
		if name = Slashed(name); !IsAbsolute(name) || IsTemporary(name) || isSettings(name) {
			continue
		}
		if dir == "" {
			dir = path.Dir(name)
		}
		for !strings.HasPrefix(name, dir+"/") && path.Dir(dir) != dir {
			dir = path.Dir(dir)
		}
	}
	if dir = strings.TrimSuffix(dir, sourceFolder().FindString(dir)); len(dir) <= 1 {
		return Root{}
	}
	return Root{dir}
}
