package event

// Asking is what a call wants of the user, who has to respond before the agent can go on.
type Asking uint8

const (
	AsksNothing Asking = iota
	AsksQuestion
	AsksForPlan // to be approved
)

// A Response is what the user did about a call. No rule or hook has one.
type Response struct {
	// Refused is false for a call that the user approved or answered.
	Refused bool
	// Words are those that the user typed with a refusal.
	Words   string
	Answers []QuestionAnswer
}

// A QuestionAnswer is one of the agent's questions with what the user chose or typed.
type QuestionAnswer struct{ Question, Answer string }
