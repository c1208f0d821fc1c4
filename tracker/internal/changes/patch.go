package changes

import (
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
)

const crlfHint = "The transcript does not show how lines end. " +
	"If the files have CRLF, use git apply --ignore-whitespace."

// Patch writes diffs for git apply. Its remarks say what it leaves out, has only in part, or had to assume.
//
// It has no "diff --git" headers. Git takes the paths under those from the top of the repository, and
// passes over any outside the current folder, so that the patch of a run in a subfolder would do nothing.
func Patch(diffs []replay.FileDiff) (patch string, remarks []string) {
	var out strings.Builder
	mayBeCRLF := false
	for i := range diffs {
		d := &diffs[i]
		remark, fits := remarkOn(d)
		if remark != "" {
			remarks = append(remarks, remark)
		}
		if fits {
			writeFile(&out, d)
			mayBeCRLF = mayBeCRLF || d.MayBeCRLF
		}
	}
	if mayBeCRLF {
		remarks = append(remarks, crlfHint)
	}
	return out.String(), remarks
}

func remarkOn(d *replay.FileDiff) (remark string, fits bool) {
	why := d.Note
	if d.Cause > 0 {
		why = fmt.Sprintf("%s (step %d).", strings.TrimSuffix(why, "."), d.Cause)
	}
	switch {
	case d.Outside || slices.Contains(strings.Split(d.Path, "/"), ".git"):
		return d.Path + " is left out: it is outside the project.", false
	case !d.Applies || d.Hunks == nil && d.Change == replay.FileModified:
		return strings.TrimSpace(fmt.Sprintf("%s was %s, but is left out. %s", d.Path, d.Change, why)), false
	case d.Partial:
		return d.Path + " is partial. " + why, true
	case d.Hunks == nil:
		return d.Path + " is empty. Git passes over it, unless the run began at the top of its repository.", true
	case d.Note != "":
		return d.Path + ": " + why, true
	}
	return "", true
}

func writeFile(out *strings.Builder, d *replay.FileDiff) {
	old, fresh := quoted("a/"+d.Path), quoted("b/"+d.Path)
	if d.Hunks == nil { // only git's own header can say that an empty file comes or goes
		mode := map[replay.FileFate]string{replay.FileAdded: "new", replay.FileDeleted: "deleted"}[d.Change]
		fmt.Fprintf(out, "diff --git %s %s\n%s file mode 100644\n", old, fresh, mode)
		return
	}
	fmt.Fprintf(out, "diff -u %s %s\n", old, fresh)
	switch d.Change {
	case replay.FileAdded:
		old = "/dev/null"
	case replay.FileDeleted:
		fresh = "/dev/null"
	}
	fmt.Fprintf(out, "--- %s\n+++ %s\n%s", old, fresh, d.Hunks)
}

// quoted writes a path as git does where it is not plain.
func quoted(name string) string {
	if !strings.ContainsFunc(name, func(c rune) bool { return c <= ' ' || c == '"' || c == '\\' }) {
		return name
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\t", `\t`, "\n", `\n`).Replace(name) + `"`
}
