package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

const rounding = `export function roundToCents(amount) {
  const inCents = Math.round(amount * CENTS_PER_UNIT);
  return inCents / CENTS_PER_UNIT;
}
`

// A shop is a repository in the current folder, with a home of its own. Its branch "cents" has a file that a
// session wrote and tested.
type shop struct {
	*testing.T
	sessions string
}

func newShop(t *testing.T) shop {
	home := t.TempDir()
	liveIn(t, home)
	t.Setenv("CLAUDE_CONFIG_DIR", home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	s := shop{t, filepath.Join(home, "projects", "shop")}
	t.Chdir(t.TempDir())
	s.git("init", "-q", "-b", "main")
	s.commit("README.md", "A shop\n")
	s.git("switch", "-q", "-c", "cents")
	s.commit("src/cart.js", rounding)
	script := new(sample.Script).Prompt("Round totals.").Plan("Round").Do(sample.Set("1", "in_progress")).Reply("Cents it is.").
		Do(sample.Write("src/cart.js", rounding), sample.Ran("npm test", 0, "Tests: 8 passed, 8 total"))
	s.write(filepath.Join(s.sessions, "a.jsonl"), strings.ReplaceAll(script.String(), `"session_id"`, `"timestamp":"2020-01-01T10:00:00Z","session_id"`))
	return s
}

func (s shop) git(args ...string) string {
	out, err := exec.Command("git", append([]string{"-c", "user.name=Dev", "-c", "user.email=dev@example.org"}, args...)...).CombinedOutput()
	if err != nil {
		s.Fatal(string(out))
	}
	return string(out)
}

func (s shop) write(name, text string) {
	os.MkdirAll(filepath.Dir(name), 0o777)
	sample.Equal(s, os.WriteFile(name, []byte(text), 0o666), nil)
}

func (s shop) commit(name, text string, flags ...string) {
	s.write(name, text)
	s.git("add", name)
	s.git(append([]string{"commit", "-q", "-m", "Change " + name}, flags...)...)
}

// traced returns each file of a review with the number of its lines that have an origin.
func (s shop) traced(stdin string, args ...string) (files []string) {
	var r replay.Review
	done := command(s.T, []byte(stdin), append([]string{"review", "--json"}, args...)...)
	if json.Unmarshal([]byte(done.out), &r) != nil {
		s.Fatal(done.errOut)
	}
	for _, f := range r.Files {
		lines := 0
		for _, o := range f.Origins {
			lines += o.Count
		}
		files = append(files, fmt.Sprint(f.Path, " ", lines))
	}
	return files
}

func TestReviewTakesABranchARangeACommitOrAPatch(t *testing.T) {
	s := newShop(t)
	s.git("switch", "-q", "main")
	s.commit("later.js", "later();\n")
	s.git("switch", "-q", "cents")
	s.write("README.md", "A shop that rounds\n")
	s.write("src/néw file.js", "fresh();\n")
	sample.Equal(t, s.traced(""), []string{"README.md 0", "src/cart.js 4", "src/néw file.js 0"})
	for _, args := range [][]string{{"main..cents"}, {"main...HEAD"}, {"HEAD"}, {"--patch", "-"}} {
		sample.Equal(t, s.traced(s.git("format-patch", "--stdout", "-1"), args...), []string{"src/cart.js 4"})
	}
	sample.Equal(t, s.traced("", "main~1"), []string{"README.md 0"})
	t.Chdir("src")
	sample.Equal(t, s.traced("", "main.."), []string{"src/cart.js 4"})
}

func TestASessionAfterTheCommitWroteNoneOfIt(t *testing.T) {
	s := newShop(t)
	t.Setenv("GIT_COMMITTER_DATE", "2019-01-01T10:00:00Z")
	s.git("commit", "-q", "--amend", "--no-edit", "--date", "2019-01-01T10:00:00Z")
	sample.Equal(t, s.traced(""), []string{"src/cart.js 0"})
	sample.Equal(t, s.traced("", "main.."), []string{"src/cart.js 0"})
	sample.Contains(t, command(t, nil, "blame", "src/cart.js:2").out, "No session found for this line")
}

func TestReviewOnlyReadsTheRepository(t *testing.T) {
	s := newShop(t)
	s.write(".git/info/attributes", "* diff=own\n")
	for _, setting := range []string{"diff.external", "diff.own.textconv", "core.fsmonitor"} {
		s.git("config", setting, "touch ran; cat")
	}
	s.git("config", "diff.noprefix", "true")
	s.git("config", "color.ui", "always")
	s.write("src/cart.js", rounding)
	index, _ := os.ReadFile(".git/index")
	sample.Equal(t, s.traced(""), []string{"src/cart.js 4"})
	after, _ := os.ReadFile(".git/index")
	_, notRun := os.Stat("ran")
	sample.Equal(t, []bool{string(after) == string(index), notRun != nil}, []bool{true, true})
}

func TestReviewExitsOneOnlyWithFailOn(t *testing.T) {
	s := newShop(t)
	sample.Equal(t, command(t, nil, "review", "--fail-on", "untested").status, 0)
	s.commit("src/tax.js", "addTax();\n")
	done := command(t, nil, "review")
	sample.Equal(t, done.status, 0)
	sample.Contains(t, done.out, "main..cents · 2 files, +5 −0", "A1   Round totals. (4 lines)", "not known to be tested: 1")
	sample.Equal(t, command(t, nil, "review", "--fail-on", "untested").status, 1)
}

func TestBlameSaysWhyALineIsThere(t *testing.T) {
	s := newShop(t)
	s.write("src/cart.js", "import { CENTS_PER_UNIT } from './units';\n"+rounding)
	sample.Contains(t, command(t, nil, "blame", "src/cart.js").out, "–    1  import", "A1   2  export function", "No session found for 1 line")
	t.Chdir("src")
	sample.Contains(t, command(t, nil, "blame", "cart.js:3").out,
		"src/cart.js:3", "Prompt 1      Round totals.", "Task          #1 Round", "Said          Cents it is.", "Next check    ✓ 8 tests passed")
	sample.Contains(t, command(t, nil, "blame", "--json", "cart.js:3").out, `"line": 3`, `"count": 1`, `"title": "Round totals."`)
}

func TestReviewAndBlameNameTheCause(t *testing.T) {
	s := newShop(t)
	s.write("cut.diff", "--- a/x\n+++ b/x\n@@ -1,5 +1,5 @@\n-a\n")
	says := func(cause string, args ...string) {
		t.Helper()
		done := command(t, nil, args...)
		sample.Equal(t, done.status, 2)
		sample.Contains(t, done.errOut, cause)
	}
	says(`"nowhere" is no commit or branch`, "review", "nowhere..HEAD")
	says(`"--output=x" is no commit`, "review", "--", "--output=x")
	says("nothing to review", "review", "HEAD..HEAD")
	says("cut.diff: the patch is cut or damaged at line", "review", "--patch", "cut.diff")
	says("README.md: there is no diff in it", "review", "--patch", "README.md")
	says("src/cart.js has 4 lines, and no line 9", "blame", "src/cart.js:9")
	says("gone.js: no such file", "blame", "gone.js")
	sample.Contains(t, command(t, nil, "review", "--sessions", "src").out, "No session found")
	t.Chdir(t.TempDir())
	says("not in a git repository", "review")
	t.Setenv("PATH", "")
	says("git is not installed", "review")
}
