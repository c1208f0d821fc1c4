// Package sqlmirror keeps a copy of a small SQLite table by following the statements that were run on it. It has no
// database: it knows the usual INSERT, UPDATE and DELETE, and says so of any statement that it cannot follow.
package sqlmirror

import (
	"errors"
	"strings"

	"github.com/sqlc-dev/meyer/ast"
	"github.com/sqlc-dev/meyer/parser"
)

// A Statement is one of a query's.
type Statement struct {
	tree ast.Stmt // nil if the text does not parse
	text string   // only then
}

// Parse splits a query into statements. From the first that does not parse, the rest of it counts as one.
func Parse(query string) (statements []Statement) {
	options, end := parser.Options{UpdateDeleteLimit: true}, len(query)
	trees, err := options.ParseString(query)
	if fault, isSyntax := errors.AsType[*parser.Error](err); isSyntax {
		end = strings.LastIndex(query[:max(0, min(fault.Offset, end))], ";") + 1
		if trees, err = options.ParseString(query[:end]); err != nil {
			end = 0
		}
	}
	for _, tree := range trees {
		statements = append(statements, Statement{tree: tree})
	}
	if end < len(query) {
		statements = append(statements, Statement{text: query[end:]})
	}
	return statements
}

// MayChange reports whether the statement can change the rows of a table, now or, as a trigger does, later.
func (s Statement) MayChange(table string) bool {
	switch tree := s.tree.(type) {
	case nil:
		return strings.Contains(strings.ToLower(s.text), table)
	case *ast.InsertStmt:
		return names(tree.Table, table)
	case *ast.UpdateStmt:
		return names(tree.Table, table)
	case *ast.DeleteStmt:
		return names(tree.Table, table)
	case *ast.DropTableStmt:
		return names(tree.Name, table)
	case *ast.CreateTableStmt:
		return names(tree.Name, table) && tree.Select != nil
	case *ast.AlterTableStmt:
		isRenamedTo := tree.Action == ast.AlterRenameTable && strings.EqualFold(tree.NewName.Name, table)
		return isRenamedTo || names(tree.Table, table) && tree.Action != ast.AlterAddColumn
	case *ast.CreateTriggerStmt:
		for _, inner := range tree.Body {
			if (Statement{tree: inner}).MayChange(table) {
				return true
			}
		}
	case *ast.RollbackStmt:
		return true
	}
	return false
}

// Begins reports whether the statement opens a transaction.
func (s Statement) Begins() bool {
	_, begins := s.tree.(*ast.BeginStmt)
	return begins
}

// OnlyAdds reports whether the statement is an INSERT that can neither replace nor update a row.
func (s Statement) OnlyAdds() bool {
	tree, inserts := s.tree.(*ast.InsertStmt)
	return inserts && tree.Upserts == nil && !tree.Replace && tree.OrConflict != ast.ConflictReplace
}

// MakesTrigger reports whether the statement does, so that later ones can do more than they say.
func (s Statement) MakesTrigger() bool {
	_, makes := s.tree.(*ast.CreateTriggerStmt)
	return makes
}

// ShowsAll reports whether the statement is a SELECT of a table's own columns, from all of its rows.
func (s Statement) ShowsAll(table string) bool {
	tree, isSelect := s.tree.(*ast.SelectStmt)
	if !isSelect || len(tree.Cores) != 1 || tree.With != nil {
		return false
	}
	q, isQuery := tree.Cores[0].(*ast.SelectQuery)
	if !isQuery || len(q.From) != 1 || !names(q.From[0].Name, table) {
		return false
	}
	for _, column := range q.Columns {
		if _, isStar := column.Expr.(*ast.Star); column.Alias != nil || !isStar && columnOf(column.Expr) == "" {
			return false
		}
	}
	return q.Where == nil && q.GroupBy == nil && q.Limit == nil
}

func names(name *ast.QualifiedName, table string) bool {
	return name != nil && strings.EqualFold(name.Name.Name, table)
}
