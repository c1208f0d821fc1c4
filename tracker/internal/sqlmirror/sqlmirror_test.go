package sqlmirror

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
)

// after returns the rows that a query leaves of three, and the count of its last statement.
func after(query string) string {
	table := Table{
		Name: "t", Columns: []string{"id", "state", "at"}, Key: []string{"id"}, Needed: []string{"id", "state"},
		Defaults: Row{"state": Text("new")},
	}
	changed, understood := 0, true
	for _, s := range Parse("INSERT INTO t (id) VALUES ('a'), ('b'), ('bb'); " + query) {
		if table, changed, understood = table.After(s); !understood {
			return "not understood"
		}
	}
	var rows []string
	for _, row := range table.Rows {
		rows = append(rows, row["id"].Text+":"+row["state"].Text)
	}
	return fmt.Sprint(strings.Join(rows, " "), " (", changed, ")")
}

func TestTheUsualStatementsAreFollowed(t *testing.T) {
	for query, want := range map[string]string{
		"insert into T values ('it''s', 'x', datetime('now')) -- ; no more":    "a:new b:new bb:new it's:x (1)",
		"INSERT INTO t (id) SELECT 'c' UNION ALL SELECT 4":                     "a:new b:new bb:new c:new 4:new (2)",
		"INSERT OR REPLACE INTO t (id, state) VALUES ('a', 'x')":               "b:new bb:new a:x (1)",
		"REPLACE INTO t (id) VALUES ('b')":                                     "a:new bb:new b:new (1)",
		"INSERT OR IGNORE INTO t (id) VALUES ('a'), ('c')":                     "a:new b:new bb:new c:new (1)",
		"INSERT INTO t (id) VALUES ('a') ON CONFLICT DO NOTHING":               "a:new b:new bb:new (0)",
		"UPDATE t SET state = 'x', at = CURRENT_TIMESTAMP":                     "a:x b:x bb:x (3)",
		`UPDATE t SET state = "x" WHERE "id" = "a"`:                            "a:x b:new bb:new (1)",
		"UPDATE t SET state = state || '!' WHERE t.id NOT IN ('a', 'b')":       "a:new b:new bb:new! (1)",
		"UPDATE t SET state = 'x' WHERE id LIKE 'B_' OR (id = 'a' AND NOT 0)":  "a:x b:new bb:x (2)",
		"UPDATE t SET state = CASE id WHEN 'a' THEN 'x' ELSE state END":        "a:x b:new bb:new (3)",
		"UPDATE t SET state = CASE WHEN id <> 'a' THEN 'x' END WHERE id = 'b'": "a:new b:x bb:new (1)",
		"UPDATE t SET state = coalesce(at, 'x') WHERE at IS NULL AND id = 'a'": "a:x b:new bb:new (1)",
		"UPDATE t SET id = state, state = id WHERE id = 'a'":                   "new:a b:new bb:new (1)",
		"UPDATE t SET state = 'x' WHERE at != 'y'":                             "a:new b:new bb:new (0)",
		"DELETE FROM t WHERE id LIKE 'b%'":                                     "a:new (2)",
		"DROP TABLE t":                                                         " (0)",

		"INSERT INTO t VALUES ('a', 'x', 0) ON CONFLICT (id) DO UPDATE SET state = excluded.state": "a:x b:new bb:new (1)",
	} {
		sample.Equal(t, query+" → "+after(query), query+" → "+want)
	}
}

func TestNothingIsGuessed(t *testing.T) {
	for _, query := range []string{
		"UPDATE t SET state = 'x' WHERE id = (SELECT min(id) FROM t)",
		"UPDATE t SET state = 'x' WHERE id IN (SELECT id FROM u)",
		"UPDATE t SET state = 'x' WHERE rowid = 1",
		"UPDATE t SET state = 'x' WHERE id > 'a'",
		"UPDATE t SET state = upper(state)",
		"UPDATE t SET state = u.state FROM u",
		"UPDATE t SET at = datetime('now'); DELETE FROM t WHERE at = 'noon'",
		"DELETE FROM t LIMIT 1",
		"INSERT INTO t (id) SELECT id FROM u",
		"INSERT INTO t (id) VALUES ('a')",
		"INSERT INTO t VALUES ('c')",
		"ALTER TABLE t RENAME TO u",
		"UPDATE t SET",
	} {
		sample.Equal(t, query+" → "+after(query), query+" → not understood")
	}
}

func TestWhatAStatementMayChange(t *testing.T) {
	for query, want := range map[string]string{
		"SELECT * FROM todos; DELETE FROM notes; DELETE FROM main.Todos":         "[false false true]",
		"CREATE TABLE IF NOT EXISTS todos (id); ALTER TABLE todos ADD COLUMN x":  "[false false]",
		"CREATE TRIGGER g AFTER INSERT ON notes BEGIN DELETE FROM todos; END":    "[true]",
		"BEGIN; ROLLBACK; ALTER TABLE notes RENAME TO todos":                     "[false true true]",
		"DELETE FROM notes; DELETE FRUM todos; SELECT 1":                         "[false true]",
		"SELECT ';' FRUM notes n; " + strings.Repeat("(", 100_000) + " no list;": "[false]",
	} {
		var got []bool
		for _, s := range Parse(query) {
			got = append(got, s.MayChange("todos"))
		}
		sample.Equal(t, fmt.Sprint(got), want)
	}
}
