package opencode

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/text"
)

// OpenCode's store has what an export has, with the ids in columns. It also has tables of accounts and credentials.
// These three statements are all that is ever run on it.
const (
	selectSessions = `SELECT id, parent_id, time_updated FROM session`
	selectSession  = `SELECT parent_id, directory, title, revert FROM session WHERE id = ?`
	selectParts    = `SELECT message.id, message.data, part.id, part.data
		FROM message LEFT JOIN part ON part.message_id = message.id
		WHERE message.session_id = ? ORDER BY message.time_created, message.id, part.id`
)

func (f Format) Sessions(query format.Query) (sessions []format.StoredSession, err error) {
	rows, err := query(selectSessions)
	for _, row := range rows {
		written, _ := strconv.ParseInt(row[2], 10, 64)
		sessions = append(sessions, format.StoredSession{ID: row[0], Parent: row[1], Written: written})
	}
	if err == nil {
		_, err = f.Export(query, "") // so that a store of another shape is refused once, and not for each session
	}
	return sessions, err
}

// exportSize is the size past which a session goes on in another export, since a record has a limit.
const exportSize = 8 << 20

// Export writes a session as `opencode export` does.
func (Format) Export(query format.Query, id string) ([]byte, error) {
	sessions, err := query(selectSession, id)
	if err != nil {
		return nil, err
	}
	rows, err := query(selectParts, id)
	if err != nil || len(sessions) == 0 {
		return nil, err
	}
	s := sessions[0]
	var undone revert
	rawjson.Decode([]byte(s[3]), &undone)
	header, _ := text.JSON(format.Object{
		"id": id, "parentID": s[0], "directory": s[1], "title": s[2],
		"revert": format.Object{"messageID": undone.MessageID, "partID": undone.PartID},
	})
	var out bytes.Buffer
	var messages [][]byte
	flush := func() {
		fmt.Fprintf(&out, "{\"info\":%s,\"messages\":[%s]}\n", header, bytes.Join(messages, []byte(",")))
	}
	size, isUndone := 0, false
	for len(rows) > 0 {
		if size > exportSize && !isUndone { // what was undone runs to the end of its export
			flush()
			messages, size = nil, 0
		}
		isUndone = isUndone || rows[0][0] == undone.MessageID
		var message []byte
		message, rows = nextMessage(rows)
		messages, size = append(messages, message), size+len(message)
	}
	flush()
	return out.Bytes(), nil
}

// nextMessage writes the message that the first of some rows is of, and returns the rows of the others.
func nextMessage(rows [][]string) (message []byte, rest [][]string) {
	id, data := rows[0][0], rows[0][1]
	var parts [][]byte
	for rest = rows; len(rest) > 0 && rest[0][0] == id; rest = rest[1:] {
		if partID := rest[0][2]; partID != "" {
			parts = append(parts, withIDs(rest[0][3], format.Object{"id": partID, "messageID": id}))
		}
	}
	info := withIDs(data, format.Object{"id": id})
	return fmt.Appendf(nil, `{"info":%s,"parts":[%s]}`, info, bytes.Join(parts, []byte(","))), rest
}

// withIDs adds some fields to the JSON object in a column. A damaged one becomes a part that is not understood.
func withIDs(data string, ids format.Object) []byte {
	object := bytes.TrimSpace([]byte(data))
	if !rawjson.IsObject(object) || !json.Valid(object) {
		object = []byte(`{"type":"damaged","callID":"unknown"}`)
	}
	fields, _ := text.JSON(ids)
	if !bytes.Contains(object, []byte(":")) {
		return fields
	}
	return append(append(fields[:len(fields)-1], ','), object[1:]...)
}
