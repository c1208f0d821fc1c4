package saved_test

import (
	"encoding/json"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"taskreplay/tracker/internal/saved"
	"taskreplay/tracker/internal/share"
)

// The files in testdata/formats were saved by released versions, and are never rewritten.
func TestEveryReleasedFormatOpens(t *testing.T) {
	for _, name := range sample.Names(t, "formats/v*") {
		t.Run(name, func(t *testing.T) {
			r := open.Samples(t, name).Replay()
			sample.Equal(t, r.Outcome.Facts(), []string{"4 of 5 done", "finished", "49 s", "$0.13"})
			sample.Equal(t, r.View, &replay.View{Step: 29, Task: "3"})
			sample.Equal(t, r.StatesAt(29)[2].ActiveForm, "Testing coupon totals")
			sample.Equal(t, len(r.Findings), 2)
		})
	}
}

func TestVersion1OpensWhole(t *testing.T) {
	var got, want any
	again, _ := saved.JSON(open.Samples(t, "formats/v1.json").Replay())
	json.Unmarshal(again, &got)
	json.Unmarshal(sample.Read(t, "formats/v1.json"), &want)
	sample.Equal(t, got, want)
}

func TestOnlyATopLevelFormatMarksAReplay(t *testing.T) {
	sample.Equal(t, saved.Recognise([]byte(`{"name":"{", "version":1, "format": "taskreplay"}`)), true)
	sample.Equal(t, saved.Recognise([]byte(`{"type":"user","x":{"y":"}","format":"taskreplay","version":1}}`)), false)
}

func refusal(t *testing.T, data string) string {
	t.Helper()
	_, err := open.Try(open.File("file", []byte(data)))
	if err == nil {
		t.Fatalf("%.80q was opened", data)
	}
	return err.Error()
}

func TestALinkCutAnywhereSaysSo(t *testing.T) {
	link := strings.TrimSpace(string(sample.Read(t, "formats/v1.link")))
	for end := strings.Index(link, "#replay=") + len("#replay="); end < len(link); end++ {
		sample.Contains(t, refusal(t, link[:end]), "link is cut")
	}
	sample.Contains(t, refusal(t, link[:500]+link[504:]), "link is cut or damaged")
}

func TestACutFileSaysSo(t *testing.T) {
	for _, name := range []string{"formats/v1.json", "formats/v1.html"} {
		data := sample.Read(t, name)
		sample.Contains(t, refusal(t, string(data[:len(data)-500])), "cut or damaged")
	}
}

func TestCraftedReplaysAreRefused(t *testing.T) {
	for rest, want := range map[string]string{
		`2}`:                       "newer taskreplay",
		`1,"steps":[{"agent":9}]}`: "impossible agent",
		`1,"steps":7}`:             "damaged",
		`1,"view":{"step":3}}`:     "does not have",
		`1,"tasks":[{"key":"1","revisions":[{"step":5,"status":"pending"}]}]}`: "impossible revision",
		`1,"x":` + strings.Repeat("[", 500) + strings.Repeat("]", 500) + "}":   "nested too deeply",
	} {
		sample.Contains(t, refusal(t, `{"format":"taskreplay","version":`+rest), want)
	}
}

func FuzzSavedReplay(f *testing.F) {
	f.Add(sample.Read(f, "formats/v1.json"))
	f.Add([]byte(`{"format":"taskreplay","version":1,"steps":[{"kind":"edit","body":{}}],"chapters":[{"step":1}],"findings":[{"level":"note"}],` +
		`"tasks":[{"key":"1","work":{"spans":[[1,1]]},"revisions":[{"step":1,"status":"pending","blocks":["2"],"metadata":{"a":1}}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		run, err := open.Try(open.File("file", data))
		if err != nil {
			return
		}
		for _, format := range []string{"md", "svg", "json"} {
			export, err := share.Of(run).Make(share.Options{Format: format})
			if err != nil {
				t.Fatal(err)
			}
			if _, err := saved.Read(export.Content); format == "json" && err != nil {
				t.Fatal(err)
			}
		}
	})
}
