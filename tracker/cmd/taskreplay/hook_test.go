package main

import (
	"encoding/json"
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestTheHookBlocksOnceAndNeverForAFaultOfItsOwn(t *testing.T) {
	stop := func(transcript string, active bool) []byte {
		data, _ := json.Marshal(sample.M{"transcript_path": transcript, "stop_hook_active": active})
		return data
	}
	warned := recording("checkout")
	for name, c := range map[string]struct {
		input  []byte
		flags  []string
		status int
		says   string
	}{
		"a warning":       {stop(warned, false), nil, 2, "[left-open]"},
		"told already":    {stop(warned, true), nil, 0, ""},
		"ignored":         {stop(warned, false), []string{"--ignore", "left-open"}, 0, ""},
		"no transcript":   {stop("gone.jsonl", false), nil, 0, "gone.jsonl: no such file"},
		"no JSON":         {[]byte("stop"), nil, 0, "needs a Stop hook's JSON"},
		"a mistyped flag": {stop(warned, false), []string{"--ignroe"}, 0, "unknown flag"},
	} {
		t.Run(name, func(t *testing.T) {
			done := command(t, c.input, append([]string{"hook"}, c.flags...)...)
			sample.Equal(t, []any{done.status, done.out, done.errOut == ""}, []any{c.status, "", c.says == ""})
			sample.Contains(t, done.errOut, c.says)
		})
	}
}
