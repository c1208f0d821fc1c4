package compare

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"testing"
)

func TestTasksArePairedByTheirWords(t *testing.T) {
	plan := func(subjects ...string) *replay.Replay {
		return open.Bytes(t, new(sample.Script).Plan(subjects...).Bytes()).Replay()
	}
	var got []string
	for _, pair := range pairTasks(
		plan("Read the code", "Claim processing logic + tests", "Write tests for coupons", "Price rules for books", "Price rules for music"),
		plan("Claim processing", "read the code.", "Write tests for stock", "Price rules"),
	) {
		got = append(got, pair.Subject+": "+pair.Statuses[0]+"/"+pair.Statuses[1])
	}
	sample.Equal(t, got, []string{
		"Read the code: pending/pending", "Claim processing logic + tests ≈ Claim processing: pending/pending", "Write tests for coupons: pending/",
		"Price rules for books: pending/", "Price rules for music: pending/", "Write tests for stock: /pending", "Price rules: /pending",
	})
}
