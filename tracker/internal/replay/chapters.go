package replay

import "slices"

// A Chapter is one prompt and all that followed it, judged as if the run had stopped there. Work that comes before
// any prompt is a chapter too, since most streams do not record what they were asked.
type Chapter struct {
	Step int `json:"step"`
	// Last is its last step. A replay that was saved without it has nothing here but Step and Work.
	Last int `json:"last,omitempty"`
	// Withheld marks one that a shared review leaves out. It has only its steps, so that the others keep their numbers.
	Withheld bool `json:"withheld,omitempty"`
	// Request is the start of the prompt, where its first line says too little.
	Request *Excerpt `json:"request,omitempty"`
	// Reply is the step of the closing reply: the last one, if no work came after it.
	Reply int `json:"reply,omitempty"`
	// Gist is the start of that reply.
	Gist *Excerpt `json:"gist,omitempty"`
	Work Work     `json:"work"`

	Tests *Verdict `json:"tests,omitempty"`
	// Checks has the build, the type check and the lint, if they had been run.
	Checks []Verdict `json:"checks,omitempty"`
	// Claims are those of all its replies, each judged by what was known at its step.
	Claims     []Claim    `json:"claims,omitempty"`
	Remarks    []Remark   `json:"remarks,omitempty"`
	Deliveries []Delivery `json:"deliveries,omitempty"`

	Usage        *Usage  `json:"usage,omitempty"`
	EstimatedUSD float64 `json:"estimatedUsd,omitempty"`
}

// ChapterAt returns the index of the chapter that a step lies in, or -1 before the first.
func (r *Replay) ChapterAt(step int) int {
	after, _ := slices.BinarySearchFunc(r.Chapters, step+1, func(c Chapter, step int) int { return c.Step - step })
	return after - 1
}

// RemarkKind says whose a remark is, and what it is.
type RemarkKind string

// What the user said besides the prompts
const (
	Correction RemarkKind = "correction" // words typed with a refusal
	Refusal    RemarkKind = "refusal"    // a call or a plan that the user turned down without a word
	Answer     RemarkKind = "answer"     // to the agent's question
)

// The loose ends
const (
	Caveat           RemarkKind = "caveat"     // a limit or an omission that the agent admits
	OpenQuestion     RemarkKind = "question"   // of the agent's, which no prompt followed
	UnansweredPrompt RemarkKind = "unanswered" // a last prompt with no closing reply
)

// IsLooseEnd is false for what the user said.
func (k RemarkKind) IsLooseEnd() bool {
	return k == Caveat || k == OpenQuestion || k == UnansweredPrompt
}

// A Remark is something that was said in a chapter, and that a reviewer should know of.
type Remark struct {
	Kind RemarkKind `json:"kind"`
	// Step is the call that was refused or that asked, the reply, or the prompt.
	Step int `json:"step"`
	// Quote has the very words, on one line.
	Quote string `json:"quote,omitempty"`
	// Question is the one that an answer is to.
	Question string `json:"question,omitempty"`
	// Plan is set where what was turned down is a plan.
	Plan bool `json:"plan,omitempty"`
}

// Usage counts tokens. None is counted twice: Input is without those that were read from the cache or written to it.
type Usage struct {
	Input      int64 `json:"input,omitempty"`
	CacheRead  int64 `json:"cacheRead,omitempty"`
	CacheWrite int64 `json:"cacheWrite,omitempty"`
	Output     int64 `json:"output,omitempty"`
}

// Total returns the number of tokens.
func (u *Usage) Total() int64 { return u.Input + u.CacheRead + u.CacheWrite + u.Output }

// Plus returns the sum of two counts.
func (u *Usage) Plus(v Usage) Usage {
	return Usage{u.Input + v.Input, u.CacheRead + v.CacheRead, u.CacheWrite + v.CacheWrite, u.Output + v.Output}
}

// A StoryEntry tells one chapter. The story has one for each, in their order.
type StoryEntry struct {
	Step int `json:"step"`
	// Title is the telling line of the prompt.
	Title string `json:"title"`
	// Rewound is set if the user went back on the chapter.
	Rewound bool `json:"rewound,omitempty"`
	// Mark and Verdict say how the checks stood at its end. They are empty if it neither ran one nor changed code.
	Mark    Mark   `json:"mark,omitempty"`
	Verdict string `json:"verdict,omitempty"`
	// Changes is its net change in words, "3 files, +61 −9", and empty if there is none.
	Changes string `json:"changes,omitempty"`
	// Effort is its time and cost in words: "4 min · ≈$0.40".
	Effort string `json:"effort,omitempty"`
	// Lines tell what was said and delivered, in the order of their steps.
	Lines []SummaryLine `json:"lines,omitempty"`
}
