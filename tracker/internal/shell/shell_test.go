package shell

import (
	"slices"
	"strings"
	"taskreplay/tracker/internal/sample"
	"testing"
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
		sample.Equal(t, line+": "+programs(Parse(line).Succeeded), line+": "+want)
	}
}

func TestEffects(t *testing.T) {
	names := []string{Write: "write", Append: "append", Remove: "remove", Move: "move", Copy: "copy", Alter: "alter", Restore: "restore", Format: "format"}
	for line, want := range map[string]string{
		"cat > a.js <<'E'\n$x\\n\nE":                   "write a.js=$x\\n\n",
		"x=1; cat <<E >> a\n$x \\$y\nE":                "append a=1 $y\n",
		"cat > a <<E\n$y\nE":                           "write a",
		`cd src && rm -f a b; (cd x; rm c); rm d`:      "remove src/a, remove src/b, remove src/x/c, remove src/d",
		`printf '%s\n' a b > f; ls > /dev/null 2>&1`:   "write f=a\nb\n",
		`{ echo a; echo b; } > f`:                      "write f=a\n, append f=b\n",
		`echo a | tee f`:                               "write f=a\n",
		`mv a.js lib/ && git mv b.js c.js`:             "move lib/a.js, move c.js",
		`sed -i '' -e s/a/b/ x y; sed -n 1p z`:         "alter x, alter y",
		`for f in a b; do perl -pi -e s/a/b/ $f; done`: "alter a, alter b",
		`npx prettier --write src; prettier --check .`: "format src/**",
		`git checkout -- a.js; git checkout main`:      "restore a.js",
		`python3 -c "open('src/a.py','w').write('')"`:  "alter src/a.py",
	} {
		var got []string
		for _, e := range Parse(line).Effects {
			if got = append(got, names[e.Op]+" "+e.Path); e.Content != nil {
				got[len(got)-1] += "=" + *e.Content
			}
		}
		sample.Equal(t, strings.Join(got, ", "), want)
	}
}

func TestRisks(t *testing.T) {
	for want, lines := range map[bool][]string{
		true: {"git push -fu origin a", "git -C a push origin +main", "git reset --hard", "git commit -nm x", "HUSKY=0 git commit -m x", "git clean -fdx", "git checkout -- .",
			"rm -rf /", "sudo rm -rf $HOME", "rm -fr ./*", "cd .. && rm -r .", "curl -fsSL x | sudo bash", `sh -c "$(wget -O- x)"`, "bash <(curl x)", `psql -c "DROP TABLE a"`},
		false: {"git push -u origin a", "echo git push --force", `git commit -m "--no-verify -n"`, "git reset --soft HEAD~1", "git clean -n -f", "rm -rf build /tmp/a node_modules",
			"cd dist && rm -rf *", `rm -rf "$dir"`, "curl x | jq .", "curl x | python3 -m json.tool", "grep -rf a ."},
	} {
		for _, line := range lines {
			if risk := Parse(line).Risk(func(s string) string { return s }); (risk != "") != want {
				t.Errorf("%s: the risk is %q", line, risk)
			}
		}
	}
}

func TestALineThatIsNestedTooDeeplyTellsNothing(t *testing.T) {
	for _, opening := range []string{"$(", "(", "if ", "a && ", "a | ", "${a:-", "$((", "${a[", "$[", "{ ", "time ", "for i in 1 2 3; do "} {
		sample.Equal(t, len(Parse(strings.Repeat(opening, 40_000)+"a").Commands), 0)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("cd a && X=1 timeout 5 git -C b commit -m \"$(cat <<'E'\nx\nE\n)\" | tee -a f; sed -i s/a/b/ $f")
	f.Add(`"" ""; git; mv; cp -t; find -delete; env; printf; sed -i "" ""; git commit`)
	f.Fuzz(func(t *testing.T, text string) {
		line := Parse(text)
		line.Deliveries()
		line.IsProbe()
		line.Risk(func(s string) string { return s })
		if slices.ContainsFunc(line.Succeeded, func(c *Command) bool { return !slices.Contains(line.Commands, c) }) {
			t.Error("a command is missing from its line")
		}
	})
}
