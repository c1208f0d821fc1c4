package sqlmirror

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sqlc-dev/meyer/ast"
)

// A Table is some rows, in the order of their rowids. Its methods change none, so a copy of it stays as it is.
type Table struct {
	Name    string
	Columns []string // in lower case, and in the order that an INSERT takes them if it names none
	Key     []string // the columns that tell one row from another
	// Needed are the columns that are worth following. A statement that gives one a value which cannot be worked out,
	// as datetime('now') cannot, is not understood.
	Needed   []string
	Defaults Row
	Rows     []Row
}

// A Row has values by column. One that is missing is NULL.
type Row map[string]Value

// mostRows keeps the cost of a statement small. A table that would pass it is not followed.
const mostRows = 2000

// After returns the table as a statement that succeeded has left it, and how many rows SQLite would say that it
// changed. It reports whether it understood the statement, and otherwise returns the table as it was.
func (t Table) After(s Statement) (after Table, changed int, understood bool) {
	after = t
	after.Rows = slices.Clone(t.Rows)
	switch tree := s.tree.(type) {
	case *ast.InsertStmt:
		changed, understood = after.insert(tree)
	case *ast.UpdateStmt:
		changed, understood = after.update(tree)
	case *ast.DeleteStmt:
		changed, understood = after.delete(tree)
	case *ast.DropTableStmt:
		after.Rows, understood = nil, true
	}
	if !understood || slices.ContainsFunc(after.Rows, t.lacksNeeded) {
		return t, 0, false
	}
	return after, changed, true
}

func (t *Table) lacksNeeded(row Row) bool {
	return slices.ContainsFunc(t.Needed, func(column string) bool { return row[column] == unknown })
}

// Showing returns the table with the rows that a SELECT of all of them has shown. Those that were known keep their
// order, and the columns that it did not show.
func (t Table) Showing(shown []Row) Table {
	place := func(row Row) uint { return uint(t.find(row)) } // so that -1 comes last
	rows := slices.Clone(shown)
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(place(a), place(b)) })
	for i, row := range rows {
		rows[i] = Row{}
		for _, column := range t.Columns {
			rows[i][column] = unknown
		}
		if at := t.find(row); at >= 0 {
			rows[i] = maps.Clone(t.Rows[at])
		}
		maps.Copy(rows[i], row)
	}
	t.Rows = rows
	return t
}

// find returns the index of the row with the same key as another, or -1.
func (t *Table) find(like Row) int {
	return slices.IndexFunc(t.Rows, func(row Row) bool {
		return !slices.ContainsFunc(t.Key, func(column string) bool { return equal(row[column], like[column]) != yes })
	})
}

func (t *Table) insert(tree *ast.InsertStmt) (changed int, understood bool) {
	columns := t.Columns
	if tree.Columns != nil {
		columns = lowerNames(tree.Columns)
	}
	rows := rowsOf(tree.Select)
	if rows == nil || len(t.Rows)+len(rows) > mostRows {
		return 0, false
	}
	for _, expressions := range rows {
		if len(expressions) != len(columns) {
			return 0, false
		}
		row := Row{}
		maps.Copy(row, t.Defaults)
		for i, expression := range expressions {
			row[columns[i]] = scope{}.valueOf(expression)
		}
		added := t.add(row, tree)
		if added == unknown {
			return 0, false
		} else if added == yes {
			changed++
		}
	}
	return changed, true
}

// add inserts one row, and returns whether that changed the table.
func (t *Table) add(row Row, tree *ast.InsertStmt) Value {
	switch at := t.find(row); {
	case at < 0:
		t.Rows = append(t.Rows, row)
	case len(tree.Upserts) == 1 && !tree.Upserts[0].DoNothing:
		both := scope{table: t, row: t.Rows[at], excluded: row}
		applies := both.holds(tree.Upserts[0].Where)
		if applies == yes {
			t.Rows[at] = both.set(tree.Upserts[0].Set)
		}
		return applies
	case len(tree.Upserts) == 1 || tree.OrConflict == ast.ConflictIgnore:
		return no
	case tree.Replace || tree.OrConflict == ast.ConflictReplace:
		t.Rows = append(slices.Delete(t.Rows, at, at+1), row) // with a new rowid
	default: // SQLite would have refused it, so the copy has a row too many
		return unknown
	}
	return yes
}

// rowsOf returns those of VALUES, or of SELECTs that read no table. It returns nil for any other.
func rowsOf(tree *ast.SelectStmt) (rows [][]ast.Expr) {
	if tree == nil {
		return nil
	}
	for _, core := range tree.Cores {
		switch core := core.(type) {
		case *ast.ValuesClause:
			rows = append(rows, core.Rows...)
		case *ast.SelectQuery:
			if core.From != nil || core.Where != nil {
				return nil
			}
			var row []ast.Expr
			for _, column := range core.Columns {
				row = append(row, column.Expr)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func (t *Table) update(tree *ast.UpdateStmt) (changed int, understood bool) {
	matched, understood := t.where(tree.Where)
	for _, i := range matched {
		t.Rows[i] = scope{table: t, row: t.Rows[i]}.set(tree.Set)
	}
	isPlain := tree.From == nil && tree.Limit == nil && tree.OrConflict != ast.ConflictReplace
	return len(matched), understood && isPlain
}

func (t *Table) delete(tree *ast.DeleteStmt) (changed int, understood bool) {
	matched, understood := t.where(tree.Where)
	for _, i := range slices.Backward(matched) {
		t.Rows = slices.Delete(t.Rows, i, i+1)
	}
	return len(matched), understood && tree.Limit == nil
}

// where returns the indexes of the rows for which a condition holds.
func (t *Table) where(condition ast.Expr) (matched []int, understood bool) {
	for i, row := range t.Rows {
		switch (scope{table: t, row: row}).holds(condition) {
		case unknown:
			return nil, false
		case yes:
			matched = append(matched, i)
		}
	}
	return matched, true
}

// set returns the scope's row with some assignments made, each from the row as it was.
func (s scope) set(pairs []*ast.SetPair) Row {
	row := maps.Clone(s.row)
	for _, pair := range pairs {
		for _, column := range lowerNames(pair.Columns) {
			row[column] = s.valueOf(pair.Value) // of several columns at once, that is a vector, and unknown
		}
	}
	return row
}

func lowerNames(identifiers []*ast.Ident) (all []string) {
	for _, identifier := range identifiers {
		all = append(all, strings.ToLower(identifier.Name))
	}
	return all
}
