package format

// CallIDs keeps the calls of one file apart. Some providers number their calls afresh with each reply or each resume,
// and fold takes a second call with an id for a copy of the first. The zero value is ready to use.
type CallIDs struct {
	byID map[string]callID
}

type callID struct{ firstRecord, latest string }

// OfCall returns the id for a call, in a record that has an id of its own. A copy of the record gets the same.
func (ids *CallIDs) OfCall(id, record string) string {
	if ids.byID == nil {
		ids.byID = map[string]callID{}
	}
	known, isRepeated := ids.byID[id]
	if !isRepeated {
		known.firstRecord = record
	}
	if known.latest = id; record != known.firstRecord {
		known.latest += " " + record
	}
	ids.byID[id] = known
	return known.latest
}

// Latest returns the id that was given to the latest call with an id, which is the one that a result is of.
func (ids *CallIDs) Latest(id string) string {
	if known, isKnown := ids.byID[id]; isKnown {
		return known.latest
	}
	return id
}
