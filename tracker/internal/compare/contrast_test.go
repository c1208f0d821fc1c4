package compare

import (
	"testing"

	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func TestAFileThatBothRunsWroteIsSetAgainstItself(t *testing.T) {
	writing := func(content string) Run {
		return open.Bytes(t, new(sample.Script).Do(sample.Write("cart.js", content)).Bytes())
	}
	c, err := Of(writing("a\nb\n"), writing("a\nc"))
	if err != nil {
		t.Fatal(err)
	}
	sample.Equal(t, c.Files[0].Between(), &Between{
		Hunks: "@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n",
		Text:  "a\nc",
		Note:  "Only A has a newline at the end.",
	})
}
