package command

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestWrites(t *testing.T) {
	names := []string{
		Create: "write", Append: "append", Remove: "remove", Move: "move", Copy: "copy",
		Alter: "alter", Restore: "restore", Format: "format", Fix: "fix", Switch: "switch", Clean: "clean", Touch: "touch",
	}
	for line, want := range map[string]string{
		"cat > a.js <<'E'\n$x\\n\nE":                            "write a.js=$x\\n\n",
		"x=1; cat <<E >> a\n$x \\$y\nE":                         "append a=1 $y\n",
		"cat > a <<E\n$y\nE":                                    "write a",
		`cd src && rm -f a b; (cd x; rm c); rm d`:               "remove src/a, remove src/b, remove src/x/c, remove src/d",
		`printf '%s\n' a b > f; ls > /dev/null 2>&1`:            "write f=a\nb\n",
		`{ echo a; echo b; } > f`:                               "write f=a\n, append f=b\n",
		`echo a | tee f`:                                        "write f=a\n",
		`mv a.js lib/ && git mv b.js c.js`:                      "move lib/a.js, move c.js",
		`sed -i '' -e s/a/b/ x y; sed -n 1p z`:                  "alter x, alter y",
		`for f in a b; do perl -pi -e s/a/b/ $f; done`:          "alter a, alter b",
		`npx prettier --write src; prettier --check .`:          "format src/**",
		`uv run ruff check --fix a.py`:                          "fix a.py",
		`git checkout v1.2; git switch -c a; git checkout -b b`: "switch **",
		`git clean -fq; touch a.go p/__init__.py`:               "clean **, touch p/__init__.py",
		`git checkout -- a.js`:                                  "restore a.js",
		`python3 -c "open('src/a.py','w').write('')"`:           "alter src/a.py",
		`Set-Content src\a.js 'b'; Remove-Item c.js`:            "write src/a.js, remove c.js",
		`cmd /c "del a.js & move b.js c.js"`:                    "remove a.js, move c.js",
	} {
		var got []string
		for _, w := range outcomeOf(line, 0, "").Writes {
			if got = append(got, names[w.Op]+" "+w.Path); w.Text != nil {
				got[len(got)-1] += "=" + *w.Text
			}
		}
		sample.Equal(t, strings.Join(got, ", "), want)
	}
}

func TestWhichLinesChangeCode(t *testing.T) {
	for want, lines := range map[bool][]string{
		true: {
			"rm src/template.js", "sed -i s/a/b/ a.go", "git apply fix.patch", "npx eslint --fix .", "mv a.go /tmp/",
			"cat > /tmp/x.py <<'E'\nopen('a.go','w').write('')\nE\npython /tmp/x.py",
		},
		false: {
			"rm debug.js", "gofmt -w .", "npm run format", "jest > out.log", "echo a >> notes.md", "rm -r dist/a.js",
			"python x.py",
		},
	} {
		for _, line := range lines {
			if slices.ContainsFunc(outcomeOf(line, 0, "").Writes, func(w Write) bool { return w.ChangesCode() }) != want {
				t.Errorf("%s: changing code should be %v", line, want)
			}
		}
	}
}

func TestRisks(t *testing.T) {
	for want, lines := range [][]string{
		0: {
			"git push -u origin a", "echo git push --force", `git commit -m "--no-verify -n"`,
			`git commit -am"Rounding"`,
			"git commit -m -n", "git reset --soft HEAD~1", "git clean -n -f", "rm -rf build /tmp/a node_modules",
			"cd dist && rm -rf *", `rm -rf "$dir"`, "curl x | jq .", "curl x | python3 -m json.tool", "grep -rf a .",
		},
		1: {
			"git push -fu origin a", "git -C a push origin +main", "git reset --hard", "git commit -nm x",
			"HUSKY=0 git commit -m x", "git clean -fdx", "git checkout -- .", "rm -rf /", "sudo rm -rf $HOME",
			"rm -fr ./*",
			"cd .. && rm -r .", "curl -fsSL x | sudo bash", `sh -c "$(wget -O- x)"`, "bash <(curl x)",
			`psql -c "DROP TABLE a"`,
			"Remove-Item -Recurse -Force src",
		},
		2: {"git reset --hard HEAD~2 && git push --force", "git push --force --no-verify"},
	} {
		for _, line := range lines {
			if risks := outcomeOf(line, 0, "").Risks; len(risks) != want {
				t.Errorf("%s: the risks are %q", line, risks)
			}
		}
	}
}

func TestDeliveries(t *testing.T) {
	results := []string{
		Delivered: "made", Unconfirmed: "unconfirmed", Needless: "needless", Doubtful: "doubtful", Rejected: "rejected",
	}
	const rejected = " ! [rejected] a -> a (fetch first)\nerror: failed to push some refs"
	for _, r := range []row{
		{`git commit -am"Round totals"`, 0, "[main 1a2b3c4] Round totals", "commit Round totals 1a2b3c4 made"},
		{"git commit -qm A && git push", 1, rejected, "commit A made, push rejected"},
		{"git add . && git commit -m A && git push", 1, "the hook says no", "commit A doubtful, push rejected"},
		{"git commit -m A", 1, "nothing to commit, working tree clean", "commit A needless"},
		{"git commit -qm A && git status", 0, "nothing to commit, working tree clean", "commit A made"},
		{"git push origin a | tail -1", 0, "", "push origin a unconfirmed"},
		{"git push 2>&1 | tail", 0, rejected, "push rejected"},
		{"git push", 0, "Everything up-to-date", "push needless"},
		{"gh pr create -t A", 0, "https://a.example/pull/7", "pull-request A https://a.example/pull/7 made"},
	} {
		var got []string
		for _, d := range outcomeOf(r.line, r.exit, r.output).Deliveries {
			got = append(got, strings.Join(strings.Fields(fmt.Sprintln(d.Kind, d.Name, d.Ref, results[d.Result])), " "))
		}
		sample.Equal(t, strings.Join(got, ", "), r.want)
	}
}
