package run

// quietMS is how long a run with no ending counts as still going after its last sign of life.
const quietMS = 5 * 60_000

// GoingUntil returns the time, in Unix milliseconds, up to which a watched run counts as still being written, or 0 if
// it does not. A file's own time is no sign of life, since a download or a copy sets it too.
func (r *Run) GoingUntil() (until int64) {
	now := r.options.Now
	for _, sign := range []int64{r.latest, r.options.Grew} {
		// Clocks differ a little, but a record from far in the future says nothing.
		if now > 0 && now-quietMS < sign && sign < now+quietMS {
			until = max(until, sign+quietMS)
		}
	}
	return until
}
