package format

import (
	"bytes"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/text"
)

// Whether what a reader does not know may have run a command or changed a file.

var (
	workingWords = text.SetOf("bash sh shell powershell terminal exec execute run command cmd script eval repl " +
		"edit write patch replace apply delete remove move rename")
	lookingWords = text.SetOf("read view list ls get find search grep glob fetch show look lookup")

	// Inputs are known by their last words, so that "task_id" and "taskId" are both "id".
	harmlessInputs = text.SetOf(`id ids name names title subject description summary reason message question questions
		options answers query queries pattern url status state type kind mode limit offset count timeout ms seconds
		duration to recipient topic skill note notes block`)
	placeInputs = text.SetOf("path paths file files directory dir folder line lines start end range glob include")
)

// wordsOf splits a name such as "runShell_command" into words in lower case.
func wordsOf(name string) []string {
	spaced := strings.ToLower(wordStart.ReplaceAllString(name, "$1 $2"))
	return strings.FieldsFunc(spaced, func(c rune) bool { return c < 'a' || c > 'z' })
}

// MayWork judges a call of a tool that its reader does not know. Agents gain harmless tools all the time,
// so it says no where neither the name nor any input could stand for a command or an edit.
func MayWork(tool string, input []byte) bool {
	looks := false
	for _, word := range wordsOf(tool) {
		if workingWords.Has(word) {
			return true
		}
		looks = looks || lookingWords.Has(word)
	}
	var inputs map[string]json.RawMessage
	if len(input) > 0 && !rawjson.IsObject(input) {
		return true
	}
	rawjson.Decode(input, &inputs)
	for name, value := range inputs {
		words := append([]string{""}, wordsOf(name)...)
		last, isText := words[len(words)-1], bytes.ContainsAny(value, `"`)
		if isText && !harmlessInputs.Has(last) && !(looks && placeInputs.Has(last)) {
			return true
		}
	}
	return false
}

var workingKey = text.Guarded(`command cmd Call _call tool_ string" String" patch`, `"(?:`+strings.Join([]string{
	"command", "cmd", "functionCall", "toolCalls", "tool_calls?", "tool_name", "old_?[sS]tring", "patch(?:Text)?",
}, "|")+`)"\s*:\s*["\[{]|"type"\s*:\s*"(?:tool_use|function_call)"`)

// MayHoldWork judges a record, or a part of one, whose type its reader does not know, by the keys in it.
func MayHoldWork(record []byte) bool { return workingKey(string(record)) }
