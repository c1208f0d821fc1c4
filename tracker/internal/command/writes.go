package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/source"
	"taskreplay/tracker/internal/text"
)

// A Write is something that a command did, or may have done, to a file or folder.
type Write struct {
	Op   Op
	Path string  // it can be a pattern; see project.IsPattern
	From string  // for Move and Copy
	Text *string // for Create and Append, if it is known
	// Certain is set if the command is known to have run and succeeded.
	Certain bool
	// Stash is set on a Restore by git stash.
	Stash bool
	// Guessed is set for a file that counts only if the run touches it otherwise, such as one that a script names.
	Guessed bool
	// TestChange is what a command such as sed -i did to a test.
	TestChange source.TestChange
}

// Op is the kind of a Write.
type Op uint8

const (
	Create Op = iota + 1 // or replace
	Append               // which also creates
	Remove               // with all that is in it
	Move                 // Path can be a folder to move it into
	Copy
	Touch   // an empty file is made, unless it is there
	Alter   // it may change, in a way that the line does not tell
	Restore // the same, by version control
	Format  // the same, by a tool that should not change what it does
	Fix     // the same, by a tool that may
	Switch  // the same, to what another branch has
	Clean   // it may be removed, if git does not track it
)

// ChangesCode reports whether the write is an edit to code.
// Most of what commands write is output, so only sources count.
func (w *Write) ChangesCode() bool {
	anyFile := w.Path == project.Anything || w.Path == project.Unknown
	switch {
	case w.Op == Format || w.Op == Switch || w.Op == Clean || w.Op == Touch:
		return false
	case w.Op == Fix:
		return project.IsCode(w.Path)
	case w.Op == Restore && !strings.Contains(w.Path, "."), w.Op == Alter && anyFile && !w.Guessed:
		return true
	case w.Op == Remove && project.IsScratch(w.Path):
		return false
	}
	return isProjectSource(w.Path) || w.Op == Move && isProjectSource(w.From) && !project.IsScratch(w.From)
}

func isProjectSource(name string) bool {
	return project.IsSource(name) && project.IsCode(name) && !project.IsGenerated(name)
}

// A plannedWrite is what one command of a line does if it succeeds. Its paths are relative to where the line began.
type plannedWrite struct {
	Write
	by *shell.Command
}

// A writer notes the writes of one command.
type writer struct {
	line *Line
	by   *shell.Command
	dir  string
}

func (w writer) add(write Write) {
	if !strings.HasPrefix(write.Path, "/dev/") {
		write.Path = strings.ReplaceAll(write.Path, shell.StatusMark, project.Unknown)
		w.line.writes = append(w.line.writes, plannedWrite{write, w.by})
	}
}

func (w writer) each(op Op, names ...string) {
	for _, name := range names {
		w.add(Write{Op: op, Path: project.Join(w.dir, name)})
	}
}

// print notes that what the command prints goes into a file.
func (w writer) print(file string, appends, isStdout bool) {
	write := Write{Op: Create, Path: file}
	if appends {
		write.Op = Append
	}
	if printed, known := w.by.Prints(); known && isStdout {
		write.Text = &printed
	}
	w.add(write)
}

// planWrites notes what a command does to files. The commands of a group share its redirects, so those are remembered.
func (l *Line) planWrites(c *shell.Command, runs *runners.Invocation, redirected map[*shell.Redirect]bool) {
	w := writer{l, c, c.Dir}
	for i := range c.Redirects {
		r := &c.Redirects[i]
		w.print(r.Path, r.Append || redirected[r], r.Stdout && r.Path == c.Stdout())
		redirected[r] = true
	}
	switch c.Program() {
	case "rm", "unlink", "trash":
		w.each(Remove, c.Operands()...)
	case "mv":
		w.transfer(Move, c.Operands("-t"), c.Value("-t"))
	case "cp":
		w.transfer(Copy, c.Operands("-t"), c.Value("-t"))
	case "tee":
		for _, name := range c.Operands() {
			w.print(project.Join(c.Dir, name), c.Has("-a", "--append"), true)
		}
	case "touch":
		// Any other file can as well be touched to make it look new.
		isMarker := func(name string) bool {
			return runners.Words("__init__.py py.typed .gitkeep .keep").Has(path.Base(name))
		}
		w.each(Touch, slices.DeleteFunc(c.Operands(), func(name string) bool { return !isMarker(name) })...)
	case "truncate", "dos2unix", "unix2dos", "ed":
		w.each(Alter, c.Operands("-s")...)
	case "patch":
		w.each(Alter, patchedFiles(c)...)
	case "git":
		w.git(subcommandOf(c))
	case "find":
		if slices.Contains(c.Words, "-delete") || slices.Contains(c.Words, "rm") || slices.Contains(c.Words, "-i") {
			w.each(Alter, path.Join(append(c.Operands(), ".")[0], project.Anything, cmp.Or(c.Value("-name"), "*")))
		}
	default:
		w.inPlace(c)
		w.inline(c)
		w.dir = runs.Selection.Dir
		w.each(map[runners.Rewrite]Op{runners.Formats: Format, runners.Fixes: Fix}[runs.Rewrite], runs.Rewritten...)
	}
}

// transfer notes a move or a copy. Unless a folder is given, the last operand is where to.
func (w writer) transfer(op Op, sources []string, folder string) {
	to, intoFolder := folder, true
	if last := len(sources) - 1; folder == "" && last > 0 {
		to, sources = sources[last], sources[:last]
		intoFolder = len(sources) > 1 || project.IsPattern(sources[0]) || namesFolder(project.Slashed(to), sources[0])
	}
	if to == "" {
		return
	}
	for _, from := range sources {
		write := Write{Op: op, From: project.Join(w.dir, from), Path: project.Join(w.dir, to)}
		if intoFolder {
			write.Path = project.Join(write.Path, path.Base(write.From))
		}
		w.add(write)
	}
}

// namesFolder guesses whether a file is moved into a folder, as in "mv a.js lib", or renamed, as in "mv a.js a".
func namesFolder(to, from string) bool {
	name := path.Base(to)
	if strings.HasSuffix(to, "/") || name == "." || name == ".." {
		return true
	}
	return path.Ext(to) == "" && path.Ext(from) != "" && !strings.HasPrefix(path.Base(from), name)
}

var patchHeader = text.Pattern(`(?m)^\+\+\+ (?:b/)?(\S+)`)

func patchedFiles(c *shell.Command) (files []string) {
	if c.Has("--check", "--dry-run", "--stat", "--cached") {
		return nil
	} else if c.Input == nil {
		return []string{project.Anything}
	}
	for _, found := range patchHeader().FindAllStringSubmatch(*c.Input, -1) {
		files = append(files, found[1])
	}
	return files
}

// Bounds on the writes that are kept of one line
const (
	mostWrites  = 2000
	LongestPath = 4096 // bytes
)

// madeWrites returns the line's writes as seen from the project, and says which are certain.
func (l *Line) madeWrites(end *Ending, locate Locator) (writes []Write) {
	for _, planned := range slices.Concat(l.withCleanedFiles(end), l.writesOfScripts()) {
		w := planned.Write
		if w.Path = strings.Clone(locate(w.Path)); w.From != "" {
			w.From = strings.Clone(locate(w.From))
		}
		if len(writes) == mostWrites {
			return append(writes, Write{Op: Alter, Path: project.Anything})
		}
		failed := end.Exited && end.Exit != 0 && slices.Equal(l.Suspects, []*shell.Command{planned.by})
		if len(w.Path)+len(w.From) < LongestPath && !(failed && w.Op == Alter && w.Path == project.Anything) {
			w.Certain = w.Certain || w.Op < Alter && l.happened(planned.by, end)
			writes = append(writes, w)
		}
	}
	return writes
}

var complaint = text.Pattern(`(?m)^(?:\S*sh|rm|mv|cp|cat|tee|mkdir): .*` +
	`(?:No such file|Permission denied|Is a directory|Not a directory|Read-only)|^\w+-Item ?: `)

// happened reports whether a command is known to have run and succeeded.
func (l *Line) happened(c *shell.Command, end *Ending) bool {
	if end.succeeded() && slices.Contains(l.Succeeded, c) {
		return true
	}
	// A plain operation on files says so when it fails.
	failsSilently := func(c *shell.Command) bool {
		return c.CanFail() && !runners.Words("cat rm mv cp chmod").Has(c.Program())
	}
	if end.Output == nil || c.Maybe || c.Background || failsSilently(c) || slices.ContainsFunc(c.Needs, failsSilently) {
		return false
	}
	return !complaint().MatchString(end.output())
}

// afterCheck says what the line does to code after a check. It can put files back, as it does
// to try the tests on other code, or it can make an edit that the check has not seen.
func (l *Line) afterCheck(c *shell.Command, locate Locator) (putsBack, edits bool) {
	editedBefore, switchedBefore := false, false
	for _, planned := range l.writes {
		w := planned.Write
		w.Path = locate(w.Path)
		switch at := l.Index(planned.by) - l.Index(c); {
		case w.Op == Switch:
			putsBack, switchedBefore = putsBack || at > 0 && switchedBefore, at < 0
		case at == 0 || w.Op != Restore && !w.ChangesCode():
		case at < 0:
			editedBefore = true
		case editedBefore && (w.Op == Restore || w.Op == Move || w.Op == Copy || w.Op == Alter):
			putsBack = true
		default:
			edits = w.ChangesCode()
		}
	}
	// The stash, or a copy, can have been made by an earlier line.
	return putsBack || l.stash() < 0 && edits || l.isInPassingWorktree(c), edits
}
