package tracker_test

import (
	"fmt"
	"io"
	"log"
	"os"

	"taskreplay/tracker"
)

// A task appears when its result arrives, not when it is asked for.
func ExampleTracker_Push() {
	t := tracker.New()
	defer t.Close()
	for _, message := range []string{
		`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"a","name":"TaskCreate","input":{"subject":"Add coupons"}}]}}`,
		`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"a","content":"Task #1 created successfully: Add coupons"}]}}`,
	} {
		if t.Push([]byte(message)) {
			task := t.Tasks()[0]
			fmt.Println(task.ID, task.Status, task.Subject)
		}
	}
	// Output: 1 pending Add coupons
}

// A Tracker is an io.Writer, so a file or a process's output can be copied into it.
func Example() {
	file, err := os.Open("../testdata/recorded/checkout.stream.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()

	t := tracker.New()
	if _, err := io.Copy(t, file); err != nil {
		log.Fatal(err)
	}
	if err := t.Close(); err != nil {
		log.Fatal(err) // it was no transcript
	}
	for _, task := range t.Tasks() {
		if task.Removed == "" {
			fmt.Println(task.ID, task.Status, task.Subject)
		}
	}
	for _, job := range t.Jobs() {
		fmt.Println("job", job.Status, job.Description)
	}
	// Output:
	// 1 completed Read the cart code
	// 2 completed Add coupon codes
	// 3 completed Test coupon totals
	// 5 in_progress Document coupons
	// 6 completed Round totals to whole cents
	// job completed Lint in the background
}
