package command

import (
	"testing"

	"taskreplay/tracker/internal/shell"
)

func TestALineOnlyLooksIfAllOfItsProgramsDo(t *testing.T) {
	for line, want := range map[string]bool{
		"cd src && rg -n total 2>/dev/null | head -20": true,
		"nl -ba cart.js | sed -n '1,40p;90,$p'":        true,
		"git -C app log --oneline; echo ---; ls":       true,
		"find . -name '*.js' | xargs grep -l total":    true,
		"echo done":                       false,
		"cat a.js > b.js":                 false,
		"sed -i -n 1p a.js":               false,
		"sed -n 'w copy.js' a.js":         false,
		"find . -name '*.tmp' -delete":    false,
		"ls | xargs rm":                   false,
		"cat $(./make-list)":              false,
		"git status && git commit -m Fix": false,
		"npm test | tail":                 false,
		"cat 'a.js":                       false,
	} {
		if got := new(Interpreter).Interpret(line, shell.Bash).OnlyLooks(); got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}
