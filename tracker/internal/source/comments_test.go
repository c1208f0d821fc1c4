package source

import "testing"

func TestHowFarAnEditReaches(t *testing.T) {
	for _, c := range []struct {
		file, before, after string
		want                Reach
	}{
		{"a.go", "// Sum adds.\nfunc Sum() {}", "// Sum adds up.\n// It rounds.\nfunc Sum() {}", Comments},
		{"a.go", "x := 1 // one", "x := 1", Comments},
		{"a.ts", "/** Adds. */\nf()", "/**\n * Adds up.\n */\n\nf()", Comments},
		{"a.ts", " * Adds.\n */\nf()", " * Adds up.\n */\nf()", Comments},
		{"a.py", "x = 1", "# why\nx = 1  # one", Comments},
		{"a.rs", "fn f<'a>() {} // a", "fn f<'a>() {} // b", Comments},
		{"a.go", "f()", "f() //nolint:errcheck", Directives},
		{"a.ts", "// @ts-ignore\nf()", "f()", Directives},
		{"a.py", "import os", "import os  # noqa", Directives},
		{"a.go", "f()", "// f()", Behaviour},
		{"a.go", `u := "a // b"`, `u := "a // c"`, Behaviour},
		{"a.go", "s := `\n// a\n`", "s := `\n// b\n`", Behaviour},
		{"a.go", "https://a.example", "https://b.example", Behaviour},
		{"a.go", "package a", "//go:build linux\n\npackage a", Behaviour},
		{"a_test.go", "// Output:\n// 3\n}", "// Output:\n// 4\n}", Behaviour},
		{"a.c", "* rate;", "* tax;", Behaviour},
		{"a.c", "#define A 1", "#define A 2", Behaviour},
		{"a.py", "if a:\n  f()\ng()", "if a:\n  f()\n  g()", Behaviour},
		{"a.py", "x = a // 2", "x = a // 3", Behaviour},
		{"a.py", "s = '''\n# a\n'''", "s = '''\n# b\n'''", Behaviour},
		{"a.sh", "echo $# a", "echo $# b", Behaviour},
		{"a.css", "a { color: #fff }", "a { color: #000 }", Behaviour},
		{"a.unknown", "# a", "# b", Behaviour},
		{"a.go", "", "", Behaviour},
	} {
		if got := ReachOf(c.file, c.before, c.after); got != c.want {
			t.Errorf("%s: %q to %q: got %d, want %d", c.file, c.before, c.after, got, c.want)
		}
	}
}
