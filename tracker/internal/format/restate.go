package format

import "encoding/json"

// A Restater is a Format whose agent's calls can also stand in a neutral format, such as a benchmark's trajectory,
// under their own names and with their own texts. It writes those as records that its reader takes, so that all it
// knows of its tools is used, and none of that is written twice.
type Restater interface {
	Format
	// RestatePrompt is for a message from the user's side. It returns nil if the agent puts none there itself.
	RestatePrompt(message string) Object
	RestateCall(*Exchange) Object
	RestateResult(*Exchange) Object
}

// An Object is a record that is yet to be written as JSON.
type Object = map[string]any

// An Exchange is a call, and what a neutral format has kept of its result.
type Exchange struct {
	ID, Tool string
	Input    json.RawMessage
	// Output is the text that the model was given. Failed is false also where the format does not say.
	Output string
	Failed bool
	// Details are the fields that the agent recorded beside that text, or nil.
	Details json.RawMessage
}

// AnyTime is for a restated record that its reader would not take without a time. The time is not used.
const AnyTime = "2000-01-01T00:00:00Z"
