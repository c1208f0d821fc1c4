package tracker

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
)

const internal = "taskreplay/tracker/internal/"

// imports returns what each package imports, by their paths below internal/.
// With tests, it has their imports too.
func imports(t *testing.T, tests bool) map[string][]string {
	found := map[string][]string{}
	for _, root := range []string{"tracker", "wasm"} {
		err := fs.WalkDir(os.DirFS(".."), root, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" || !tests && strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), "../"+name, nil, parser.ImportsOnly)
			from := strings.TrimPrefix("taskreplay/"+path.Dir(name), internal)
			for _, spec := range file.Imports {
				found[from] = append(found[from], strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), internal))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return found
}

func TestOnlyTheListOfFormatsImportsOne(t *testing.T) {
	const list = "format/known"
	all := imports(t, true)
	sample.Equal(t, slices.Contains(all[list], "format/claude"), true)
	for from, targets := range all {
		for _, to := range targets {
			if strings.HasPrefix(to, "format/") && to != list && from != list && from != to {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}

func TestEachStageKnowsNothingOfTheOthers(t *testing.T) {
	all := imports(t, false)
	for from, strangers := range map[string][]string{
		"frame":           {"event", "format"},
		"format/claude":   {"fold", "review", "run"},
		"fold":            {"review", "review/evidence", "review/rules", "claims", "format", "run"},
		"review":          {"fold", "event", "format", "frame", "run"},
		"project":         {"shell", "replay"},
		"shell":           {"runners", "command", "replay"},
		"runners":         {"command", "event", "facts"},
		"command":         {"event", "format", "facts", "fold", "review"},
		"claims":          {"replay", "facts"},
		"review/evidence": {"review/rules", "review", "fold", "event"},
		"changes":         {"format", "fold", "review", "run"},
		"summary":         {"fold", "format", "review", "run"},
		"run":             {"library", "share"},
		"bridge":          {"repository", "store"},
		"blame":           {"repository", "share"},
		"share":           {"run", "library", "fold", "format"},
	} {
		reached := []string{from}
		for i := 0; i < len(reached); i++ {
			for _, to := range all[reached[i]] {
				if slices.Contains(strangers, to) {
					t.Errorf("%s depends on %s, through %s", from, to, reached[i])
				} else if !slices.Contains(reached, to) {
					reached = append(reached, to)
				}
			}
		}
		sample.Equal(t, len(reached) > 1, true)
	}
}
