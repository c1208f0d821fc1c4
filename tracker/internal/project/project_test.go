package project

import (
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestAPlaceHasOneNameHoweverItIsWritten(t *testing.T) {
	for _, c := range []struct{ root, dir, name, want string }{
		{"/home/dev/shop", "", "/home/dev/shop/src/a.js", "src/a.js"},
		{"/home/dev/shop/", "src", "../a.js", "a.js"},
		{"/home/dev/shop", "", "../shop/a.js", "a.js"},
		{"/home/dev/shop", "", "~/shop/a.js", "a.js"},
		{"/home/dev/shop", "", "~/notes/a.js", "~/notes/a.js"},
		{"/home/dev/shop", "", "/home/dev/shop", "."},
		{"/home/dev/shop", "", "/home/dev/shop2/a.js", "/home/dev/shop2/a.js"},
		{"/home/dev/shop", "", "/home/dev/Shop/a.js", "/home/dev/Shop/a.js"},
		{"/home/dev/shop", "", "/c/a.js", "/c/a.js"},
		{`C:\dev\shop`, "", `c:\dev\shop\src\a.js`, "src/a.js"},
		{`C:\dev\shop`, "", "C:/Dev/Shop/a.js", "a.js"},
		{`C:\dev\shop`, "/c/dev/shop", "a.js", "a.js"},
		{`c:\dev\shop`, "", "/mnt/c/dev/shop/a.js", "a.js"},
		{`C:\dev\shop`, "", "/d/other/a.js", "D:/other/a.js"},
		{`C:\Users\dev\shop`, "", "~/shop/a.js", "a.js"},
		{"/c/dev/shop", "", `C:\dev\shop\a.js`, "a.js"},
		{"", "src", "a.js", "src/a.js"},
	} {
		if got := RootAt(c.root).Locate(c.dir, c.name); got != c.want {
			t.Errorf("%q in %q of %q is %q, want %q", c.name, c.dir, c.root, got, c.want)
		}
	}
}

func TestOnlyAPathInTheProjectIsShortened(t *testing.T) {
	root := RootAt(`C:\dev\shop`)
	sample.Equal(t, root.Shorten(`c:\dev\shop\src\a.js`), "src/a.js")
	sample.Equal(t, root.Shorten(`\bfunc\s+`), `\bfunc\s+`)
}

func TestARootIsGuessedFromTheEditedFiles(t *testing.T) {
	root := RootAround([]string{"/srv/shop/src/a/b.js", "/tmp/x.js", "/srv/shop/src/c.js", "/root/.claude/plan.md"})
	sample.Equal(t, root.Locate("", "/srv/shop/src/c.js"), "src/c.js")
	sample.Equal(t, RootAround([]string{"/a/b.js", "/c/d.js"}).Known(), false)
}

func TestKindsOfFile(t *testing.T) {
	for kind, c := range map[string]struct {
		is      func(string) bool
		yes, no []string
	}{
		"test": {
			IsTest,
			[]string{"cart.test.ts", "a/cart_test.go", "test_cart.py", `src\CartTest.java`, "CartIT.java", "CartSpec.kt",
				"e2e/a.ts", "testdata/want.txt", "__snapshots__/a.snap"},
			[]string{"cart.ts", "latest.go", "/tmp/full-test.txt", "test.log", "docs/api-spec.md"},
		},
		"code": {
			IsCode,
			[]string{"cart.go", "data.json", "requirements-dev.txt", "tmp/a.go", ".claude/worktrees/fix/cart.go"},
			[]string{
				"README", "docs/a.md", "/tmp/a.go", ".claude/settings.json", `C:\Users\dev\AppData\Local\Temp\a.py`,
			},
		},
		"scratch": {
			IsScratch,
			[]string{"tmp.js", "debug_test.go", "test-debug2.js", "debugCart.js", "/tmp/cart.js"},
			[]string{"src/template.js", "retry.go", "quicksort.py", "debugger.ts", "temperature.rs", "try/cart.js"},
		},
		"generated": {IsGenerated, []string{"dist/a.js", "pnpm-lock.yaml", "cart.pb.go"}, []string{"src/build.js"}},
	} {
		for want, names := range map[bool][]string{true: c.yes, false: c.no} {
			for _, name := range names {
				if c.is(name) != want {
					t.Errorf("%s: being %s should be %v", name, kind, want)
				}
			}
		}
	}
}

func TestAPatternStandsForFilesAndWhatIsInFolders(t *testing.T) {
	matches := Matcher("src/**/*.{js,ts}")
	sample.Equal(t, []bool{matches("src/a.js"), matches("src/a/b.ts"), matches("src/a.go")}, []bool{true, true, false})
	sample.Equal(t, Matcher("src")("src/a.js"), true)
}
