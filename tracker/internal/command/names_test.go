package command

import (
	"testing"

	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/shell"
)

func TestLinesThatDoTheSameHaveOneName(t *testing.T) {
	for line, want := range map[string]string{
		"cd web && npm run test:ci 2>&1 | tail -20":    "npm run test:ci",
		"CI=1 timeout 60 go test -tags=e2e -v ./cart/": "go test",
		"git add -A && git commit -m 'Round'":          "git add && git commit",
		"git -C ../shop status --short":                "git status",
		"echo start; ./scripts/deploy.sh staging":      "deploy.sh",
		"python3 -c 'print(1)'":                        "python3",
		"python3 tools/migrate.py --all":               "python3 tools/migrate.py",
		"grep -rn total src | head":                    "grep",
		"pwd":                                          "pwd",
	} {
		sample.Equal(t, new(Interpreter).Interpret(line, shell.Bash).Name(), want)
	}
}
