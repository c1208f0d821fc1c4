package changes

import (
	"fmt"
	"slices"
	"strings"
	"taskreplay/tracker/internal/replay"
)

// Patch writes diffs for git apply, and says of each file that it leaves out, or has only in part, why.
func Patch(diffs []replay.FileDiff) (patch string, remarks []string) {
	var out strings.Builder
	for _, d := range diffs {
		why := d.Note
		if d.Cause > 0 {
			why = fmt.Sprintf("%s (step %d).", strings.TrimSuffix(why, "."), d.Cause)
		}
		switch {
		case d.Outside || slices.Contains(strings.Split(d.Path, "/"), ".git"):
			remarks = append(remarks, d.Path+" is left out: it is outside the project.")
			continue
		case !d.Applies || d.Hunks == "" && d.Change == replay.FileModified:
			remarks = append(remarks, fmt.Sprintf("%s was %s, but is left out. %s", d.Path, d.Change, why))
			continue
		case d.Partial:
			remarks = append(remarks, d.Path+" is partial. "+why)
		}
		old, fresh := quoted("a/"+d.Path), quoted("b/"+d.Path)
		fmt.Fprintf(&out, "diff --git %s %s\n", old, fresh)
		switch d.Change {
		case replay.FileAdded:
			out.WriteString("new file mode 100644\n")
			old = "/dev/null"
		case replay.FileDeleted:
			out.WriteString("deleted file mode 100644\n")
			fresh = "/dev/null"
		}
		if d.Hunks != "" {
			fmt.Fprintf(&out, "--- %s\n+++ %s\n%s", old, fresh, d.Hunks)
		}
	}
	return out.String(), remarks
}

// quoted writes a path as git does where it is not plain.
func quoted(name string) string {
	if !strings.ContainsFunc(name, func(c rune) bool { return c <= ' ' || c == '"' || c == '\\' }) {
		return name
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\t", `\t`, "\n", `\n`).Replace(name) + `"`
}
