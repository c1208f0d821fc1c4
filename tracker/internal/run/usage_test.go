package run_test

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/prices"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

// requests returns the tokens of some requests to the scripted model of the recordings.
func requests(n, cacheWrite, output int64) *replay.Usage {
	return &replay.Usage{Input: 120 * n, CacheRead: 9000 * n, CacheWrite: cacheWrite * n, Output: output * n}
}

func TestEachRequestCountsOnceInEitherFormAndInBoth(t *testing.T) {
	for name, want := range map[string]*replay.Usage{
		"recorded/resumed":      requests(9, 300, 80),
		"recorded/subagents":    requests(17, 300, 80),
		"agents/codex-checkout": requests(14, 0, 80),
		"agents/codex-old-slow": requests(5, 0, 80),
		"agents/codex-resumed":  requests(8, 0, 80),
		"agents/gemini-rough":   requests(11, 0, 100),
		"agents/opencode-patch": requests(14, 0, 80),
	} {
		stream, saved := name+".stream.jsonl", name+".saved.jsonl"
		if strings.Contains(name, "opencode") {
			saved = name + ".saved.json"
		}
		for _, files := range [][]string{{stream}, {saved}, {stream, saved}, {saved, saved}, {stream, stream}} {
			t.Run(strings.Join(files, "+"), func(t *testing.T) {
				r := open.Samples(t, files...).Replay()
				var inChapters replay.Usage
				for _, c := range r.Chapters {
					if c.Usage != nil {
						inChapters = inChapters.Plus(*c.Usage)
					}
				}
				sample.Equal(t, r.Outcome.Usage, want)
				sample.Equal(t, &inChapters, want)
			})
		}
	}
}

func TestARecordedCostLeavesEstimatesOnlyToSeveralChapters(t *testing.T) {
	r := open.Samples(t, "recorded/resumed.saved.jsonl").Replay()
	sample.Equal(t, r.Outcome.EstimatedUSD, 0.0)
	// Claude Code's own running total is 0.016155 after the first prompt, and 0.048465 after the second.
	sample.Equal(t, []float64{r.Chapters[0].EstimatedUSD, r.Chapters[1].EstimatedUSD}, []float64{0.016155, 0.03231})
	sample.Equal(t, r.Outcome.PricesDate, prices.Date())

	r = open.Samples(t, "recorded/checkout.stream.jsonl").Replay()
	sample.Equal(t, r.Chapters[0].EstimatedUSD, 0.0)
	sample.Equal(t, r.Outcome.PricesDate, "")
}

const usersPrompt = `{"type":"user","sessionId":"s","message":{"content":"Go on"}}`

// blockUsing returns a saved record with one block of a message.
func blockUsing(id, model, usage string) string {
	return fmt.Sprintf(`{"type":"assistant","sessionId":"s","message":{"id":%q,"model":%q,"usage":{%s},`+
		`"content":[{"type":"text","text":"Yes."}]}}`, id, model, usage)
}

func replayOfLines(t *testing.T, lines ...string) *replay.Replay {
	return open.Bytes(t, []byte(strings.Join(lines, "\n"))).Replay()
}

func TestTheLargestCountOfAMessageHoldsInTheChapterOfItsFirst(t *testing.T) {
	block := func(id string, output int) string {
		return blockUsing(id, "claude-opus-4-6", fmt.Sprint(`"input_tokens":1000,"output_tokens":`, output))
	}
	r := replayOfLines(t, usersPrompt, block("a", 1), block("a", 200), usersPrompt, block("b", 40), block("a", 1))
	sample.Equal(t, r.Chapters[0].Usage, &replay.Usage{Input: 1000, Output: 200})
	sample.Equal(t, r.Chapters[1].Usage, &replay.Usage{Input: 1000, Output: 40})
	sample.Equal(t, r.Outcome.EstimatedUSD, 0.016)
}

func TestTokensWithNoKnownPriceLeaveNoEstimateWhereTheyWereUsed(t *testing.T) {
	const used = `"input_tokens":1000`
	for _, unpriced := range []string{
		blockUsing("b", "home-made", used), blockUsing("b", "claude-opus-4-6", used+`,"speed":"fast"`),
	} {
		r := replayOfLines(t,
			usersPrompt, blockUsing("a", "claude-haiku-4-5", used), blockUsing("x", "<synthetic>", `"input_tokens":0`),
			usersPrompt, unpriced, blockUsing("c", "claude-haiku-4-5", used))
		sample.Equal(t, r.Outcome.Usage.Input, int64(3000))
		estimates := []float64{r.Outcome.EstimatedUSD, r.Chapters[0].EstimatedUSD, r.Chapters[1].EstimatedUSD}
		sample.Equal(t, estimates, []float64{0, 0.001, 0})
	}
}

func TestEachRequestIsPricedByItsOwnModelContextAndCache(t *testing.T) {
	const sonnet = "claude-sonnet-4-5-20250929"
	for want, blocks := range map[float64][]string{
		0.9:  {blockUsing("a", sonnet, `"input_tokens":150000`), blockUsing("b", sonnet, `"input_tokens":150000`)},
		0.72: {blockUsing("a", sonnet, `"input_tokens":100000,"cache_read_input_tokens":200000`)},
		0.004: {blockUsing("a", sonnet, `"input_tokens":1000`),
			blockUsing("b", "claude-haiku-4-5", `"input_tokens":1000`)},
		0.00975: {blockUsing("a", sonnet,
			`"cache_creation_input_tokens":2000,"cache_creation":{"ephemeral_1h_input_tokens":1000}`)},
	} {
		sample.Equal(t, replayOfLines(t, blocks...).Outcome.EstimatedUSD, want)
	}
}

func TestARunningTotalAddsOnlyWhatTheRequestsLack(t *testing.T) {
	request := func(id string) string {
		return blockUsing(id, "claude-opus-4-6", `"input_tokens":100,"output_tokens":1`)
	}
	result := func(fields string) string {
		return `{"type":"result","subtype":"success","session_id":"s",` + fields + `}`
	}
	total := func(model string, input, output int) string {
		const totals = `"modelUsage":{%q:{"inputTokens":%d,"outputTokens":%d}}`
		return result(fmt.Sprintf(totals, model, input, output))
	}
	early := result(`"usage":{"input_tokens":100,"output_tokens":25}`)
	for name, totals := range map[string][2]string{
		"growing":   {total("claude-opus-4-6", 100, 20), total("claude-opus-4-6", 200, 50)},
		"restarted": {total("claude-opus-4-6", 100, 30), total("claude-opus-4-6", 100, 20)},
		"respelled": {total("claude-opus-4-6[1m]", 100, 20), total("claude-opus-4-6[1m]", 200, 50)},
		"renamed":   {total("gateway", 100, 20), total("gateway", 200, 50)},
		"early":     {early, early},
	} {
		t.Run(name, func(t *testing.T) {
			r := replayOfLines(t, request("a"), totals[0], request("b"), totals[1])
			sample.Equal(t, r.Outcome.Usage, &replay.Usage{Input: 200, Output: 50})
		})
	}
}

func TestCountsThatCannotBeTrueDoNotOverflow(t *testing.T) {
	const absurd = `"input_tokens":9000000000000000000,"output_tokens":-5`
	u := replayOfLines(t, blockUsing("a", "m", absurd), blockUsing("b", "m", absurd)).Outcome.Usage
	sample.Equal(t, u, &replay.Usage{Input: 2 << 36})
}

func TestOpenCodesReasoningIsOutputOnce(t *testing.T) {
	for _, tokens := range []string{`"output":30,"total":150`, `"output":50,"total":150`, `"output":30`} {
		r := replayOfLines(t, `{"type":"step_finish","sessionID":"ses_1","timestamp":1,"part":{"id":"p",`+
			`"type":"step-finish","reason":"stop","tokens":{"input":100,"reasoning":20,`+tokens+`}}}`)
		sample.Equal(t, r.Outcome.Usage, &replay.Usage{Input: 100, Output: 50})
	}
}

func TestCursorsResultHasTheTokensOfItsRun(t *testing.T) {
	r := replayOfLines(t, `{"type":"system","subtype":"init","session_id":"s","apiKeySource":"env","model":"Auto"}`,
		`{"type":"result","subtype":"success","session_id":"s","request_id":"r",`+
			`"usage":{"inputTokens":1,"cacheReadTokens":20,"cacheWriteTokens":300,"outputTokens":4}}`)
	sample.Equal(t, r.Outcome.Usage, &replay.Usage{Input: 1, CacheRead: 20, CacheWrite: 300, Output: 4})
	sample.Equal(t, r.Outcome.EstimatedUSD, 0.0)
}
