package rules

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

func TestTheDocsHaveARowForEachRule(t *testing.T) {
	const docs, heading = "../docs/review.md", "| Kind | Level | When |\n|---|---|---|\n"
	before, rest, _ := strings.Cut(string(sample.Read(t, docs)), heading)
	_, after, _ := strings.Cut(rest, "\n\n")
	table := heading
	for _, r := range All {
		table += fmt.Sprintf("| `%s` | %s | %s |\n", r.Kind, r.Level, r.When)
	}
	sample.Golden(t, docs, before+table+"\n"+after)
}

func TestRepeatsAreShownAsOne(t *testing.T) {
	for keys, want := range map[string]string{
		"1 2 3 4":     "4 tasks were still open at the end: #1, #2, #3, #4.",
		"1 2 1~2 2~2": "4 tasks were still open at the end, the first at step 5.", // ids would mislead
	} {
		var findings []replay.Finding
		for i, key := range strings.Fields(keys) {
			findings = append(findings, replay.Finding{Kind: LeftOpen.Kind, Task: key, Step: 5 + i})
		}
		sample.Equal(t, len(Group(findings[:3])), 3)
		sample.Equal(t, Group(findings)[0].Line(), want)
	}
}
