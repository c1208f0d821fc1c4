package format

import (
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
)

// A Question is one of those that an agent puts to its user with a tool. All agents write them alike.
type Question struct{ ID, Question, Prompt string }

// QuestionsIn returns those in a call's input.
func QuestionsIn(input []byte) []Question {
	var in struct{ Questions []Question }
	rawjson.Decode(input, &in)
	for i, q := range in.Questions {
		if q.Question == "" {
			in.Questions[i].Question = q.Prompt
		}
	}
	return in.Questions
}

// Ask makes a call one that asks the user the questions in its input.
func Ask(c *event.Call) {
	var all []string
	for _, q := range QuestionsIn(c.Input) {
		all = append(all, q.Question)
	}
	c.Asks, c.Title = event.AsksQuestion, strings.Join(all, " ")
}

// Answered returns the user's response to the questions in a call's input. answerTo gives the answer to each,
// counting from 0, or "" if it has none.
func Answered(input []byte, answerTo func(i int, q Question) string) *event.Response {
	response := &event.Response{}
	for i, q := range QuestionsIn(input) {
		if answer := strings.TrimSpace(answerTo(i, q)); answer != "" {
			response.Answers = append(response.Answers, event.QuestionAnswer{Question: q.Question, Answer: answer})
		}
	}
	return response
}
