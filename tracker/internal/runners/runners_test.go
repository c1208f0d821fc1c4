package runners

import (
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestEachSignIsFoundInItsSample(t *testing.T) {
	for _, r := range All {
		for i, s := range r.Signs {
			found := Scan("first\n"+s.Sample, AnyKind).sightings
			if !slices.ContainsFunc(found, func(seen sighting) bool { return seen.Sign == &r.Signs[i] }) {
				t.Errorf("%s: %q is not found in %q", r.Name(), s.Pattern, s.Sample)
			}
		}
	}
}

func TestALineIsCountedOnceHoweverManySignsMatchIt(t *testing.T) {
	for _, r := range All {
		for _, s := range r.Signs {
			if s.Means == counts || s.Means == labelledCounts {
				var want figures
				want.add(s.Sample, s.Means == labelledCounts)
				got := Scan(s.Sample, Test).Read(Test, nil, View{}).Counts
				sample.Equal(t, []any{s.Sample, got}, []any{s.Sample, want.counts()})
			}
		}
	}
}

func TestEachRunnerHasSamplesAndSpellingsOfItsOwn(t *testing.T) {
	for _, r := range All {
		if len(r.Samples) == 0 {
			t.Errorf("%s has no sample", r.Name())
		}
		for _, other := range Named(r.Commands) {
			if other != r {
				t.Errorf("%s and %s share a spelling", r.Name(), other.Name())
			}
		}
		for _, names := range []string{r.Includes, r.Overlaps} {
			if names != "" && len(Named(names)) != strings.Count(names, ",")+1 {
				t.Errorf("%s names a runner that there is not: %s", r.Name(), names)
			}
		}
	}
}

func TestAnOutputSaysWhatItCovered(t *testing.T) {
	const output = "--- PASS: TestAdd (0.00s)\n--- FAIL: TestSum (0.00s)\n    --- FAIL: TestSum/gift (0.00s)\n" +
		"    cart_test.go:9: wrong\nFAIL\tshop/cart\t0.1s\nok  \tshop/tax\t0.1s\nFAIL"
	want := Coverage{
		Failing: []string{"TestSum"}, Subtests: []string{"TestSum/gift"}, FailingFiles: []string{"shop/cart"},
		Sources: []string{"cart_test.go"}, Passing: []string{"TestAdd"}, PassingFiles: []string{"shop/tax"},
		AllFailing: true, AllFailingFiles: true, AllPassing: true, AllPassingFiles: true,
	}
	sample.Equal(t, Scan(output, Test).Read(Test, nil, View{}).Coverage, want)

	want.AllFailing, want.AllFailingFiles, want.AllPassing, want.AllPassingFiles = false, false, false, false
	sample.Equal(t, Scan(output, Test).Read(Test, nil, View{CutStart: true}).Coverage, want)
}

func TestALaunchersPrefixComesOffAndItsEchoIsKept(t *testing.T) {
	bare, echoes := Unwrap("[test] $ go test ./...\n[test] ok\napi:lint: fine\n[ERROR] no\n", Named("mise"))
	sample.Equal(t, bare, "$ go test ./...\nok\nfine\n[ERROR] no\n")
	sample.Equal(t, echoes, []Echo{{"test", "go test ./..."}})
}
