package shell

import (
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
)

func programs(commands []*Command) string {
	var names []string
	for _, c := range commands {
		names = append(names, c.Program())
	}
	return strings.Join(names, " ")
}

func TestWhoseStatusIsTheLines(t *testing.T) {
	for line, want := range map[string]string{
		`cd a && timeout -s KILL 9 env A=1 jest`: "cd jest",
		`jest | tail -5`:                         "tail",
		`set -o pipefail; jest | tail`:           "jest tail",
		`jest || true`:                           "",
		`jest; echo done`:                        "echo",
		"set -e\ntsc\njest":                      "set tsc jest",
		`bash -lc 'tsc && jest'`:                 "tsc jest",
		`jest &`:                                 "",
		`! jest`:                                 "",
		`out=$(jest)`:                            "jest",
		`echo "unclosed`:                         "",
	} {
		sample.Equal(t, line+": "+programs(Parse(line, Bash).Succeeded), line+": "+want)
	}
}

func TestALineThatIsNestedTooDeeplyIsUnread(t *testing.T) {
	for _, opening := range []string{"$(", "(", "if ", "a && ", "a | ", "${a:-", "$((", "${a[", "$[", "{ ", "time ", "for i in 1 2 3; do "} {
		sample.Equal(t, Parse(strings.Repeat(opening, 40_000)+"a", Bash), &Line{Unread: true})
	}
}

func TestALineSaysWhetherAllOfItWasRead(t *testing.T) {
	for line, unread := range map[string]bool{
		`for f (a b) echo $f`: true, `ls; bash -c 'echo "open'`: true, `pwsh -c "function f { jest }"`: true,
		`ls; eval "jest"`: false, `cmd /c "jest & dir"`: false,
	} {
		sample.Equal(t, []any{line, Parse(line, Bash).Unread}, []any{line, unread})
	}
}

func TestWindowsShellsAreReadWhetherOrNotTheyAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		`.venv\Scripts\python.exe -m pytest`:          "python",
		`& "C:\Program Files\nodejs\npm.cmd" test`:    "npm",
		`$env:CI = 'true'; .\gradlew.bat test`:        "gradlew",
		`npm run build; if ($?) { npm test }`:         "npm npm",
		`jest | Select-Object -Last 5`:                "jest tail",
		`pwsh -NoProfile -Command "cd a; jest"`:       "cd jest",
		`cmd //c "cd /d a && jest"`:                   "cd jest",
		"cat > a.ps1 <<'E'\nSet-Content a b\nE\njest": "cat jest",
		`grep "a|Set-Content" b`:                      "grep",
	} {
		sample.Equal(t, line+": "+programs(Parse(line, Bash).Commands), line+": "+want)
	}
	sample.Equal(t, Parse(`pytest tests\a.py`, PowerShell).Commands[0].Words, []string{"pytest", `tests\a.py`})
}

func FuzzParse(f *testing.F) {
	f.Add("cd a && X=1 timeout 5 git -C b commit -m \"$(cat <<'E'\nx\nE\n)\" | tee -a f; sed -i s/a/b/ $f")
	f.Add(`"" ""; git; mv; cp -t; find -delete; env; printf; sed -i "" ""; git commit`)
	f.Fuzz(func(t *testing.T, text string) {
		line := Parse(text, Bash)
		if slices.ContainsFunc(line.Succeeded, func(c *Command) bool { return !slices.Contains(line.Commands, c) }) {
			t.Error("a command is missing from its line")
		}
	})
}
