package script

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
)

// calls words a script's calls, with a question mark after each that is not sure.
func calls(source string) string {
	var words []string
	for _, c := range Read(source).Calls {
		words = append(words, c.Tool+strings.TrimSpace(string(c.Input))+map[bool]string{false: "?"}[c.Sure])
	}
	return strings.Join(words, " ")
}

var sources = map[string]string{
	`tools.a('it\'s\n\x41\u00e9')`:                            `a"it's\nAé"`,
	"const d = 'x'; tools.a(`${d}/y`, String.raw`\\n`)":       `a"x/y"`,
	`tools.a(["x", "y"].join(" && ").length)`:                 `anull`,
	`const base = {x: 1}; tools.a({...base, "y z": f()})`:     `a{"x":1,"y z":null}`,
	`const l = []; l.push(1); for (const x of l) tools.a(x)`:  `a1`,
	`const l = [1]; if (x) l.push(2); l.map(x => tools.a(x))`: `anull?`,
	`const o = {x: 1}; o.x = 2; tools.a(o)`:                   `anull`,
	`let x = 1; if (y) x = 2; tools.a(x)`:                     `anull`,
	`for (let i = 0; i < 2; i++) tools.a(1)`:                  `a1?`,
	`if (x) exit(); tools.a(1)`:                               `a1?`,
	`x && tools.a(1); tools.b(2)`:                             `a1? b2`,
	`try { tools.a(1) } catch { tools.b(2) }`:                 `a1 b2?`,
	`const {a} = tools; a(1); setTimeout(() => tools.b(2))`:   `a1 b2?`,
	`// tools.a(1)` + "\ntext('tools.b(2)')":                  ``,
	`tools.a.call(null, 1)`:                                   `null`,
	`tools.a(`:                                                `?`,
	`function f() { tools.a(); f(); f() } f()`:                `?`,
}

func TestAScriptIsFollowedAsFarAsItsLiteralsGo(t *testing.T) {
	for source, want := range sources {
		t.Run(source, func(t *testing.T) { sample.Equal(t, calls(source), want) })
	}
}

func TestOutputsAreToldApartOnlyWhereThatIsCertain(t *testing.T) {
	s := Read(`const a = tools.a(), b = tools.b(); text(a.output + "\n--\n" + b.output)`)
	sample.Equal(t, fmt.Sprint(s.Find([]string{"x\n--\ny"}, true)), "[{0 output x 0} {1 output y 0}] true")
	sample.Equal(t, fmt.Sprint(s.Find([]string{"x\n--\ny\n--\nz"}, true)), "[] false")
	sample.Equal(t, fmt.Sprint(s.Find([]string{"x", "y"}, true)), "[] false")
}

func FuzzRead(f *testing.F) {
	for source := range sources {
		f.Add(source+"; text(`${tools.a().output} ${x}`)", "a b")
	}
	f.Fuzz(func(t *testing.T, source, printed string) {
		s := Read(source)
		sightings, _ := s.Find([]string{printed}, true)
		for _, seen := range sightings {
			if seen.Call >= len(s.Calls) || seen.Part != 0 {
				t.Errorf("%+v is of no call or part", seen)
			}
		}
	})
}
