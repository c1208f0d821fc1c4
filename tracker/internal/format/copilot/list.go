package copilot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sqlmirror"
	"taskreplay/tracker/internal/text"
)

// A list is a copy of the two tables in which a session keeps its tasks. No event holds them, so it follows the
// statements, and checks itself by the numbers that each reports.
type list struct {
	todos, dependencies sqlmirror.Table
	// added counts the rows that todos has ever been given, which no rowid can exceed.
	added int
	// hasTrigger is set once the tasks can change by a statement that does not name them.
	hasTrigger bool
}

const todosTable, dependenciesTable = "todos", "todo_deps"

func newList() *list {
	pair := []string{"todo_id", "depends_on"}
	return &list{
		todos: sqlmirror.Table{
			Name: todosTable, Columns: []string{"id", "title", "description", "status", "created_at", "updated_at"},
			Key: []string{"id"}, Needed: []string{"id", "title", "status"},
			Defaults: sqlmirror.Row{"status": sqlmirror.Text("pending")},
		},
		dependencies: sqlmirror.Table{Name: dependenciesTable, Columns: pair, Key: pair, Needed: pair},
	}
}

// listOf returns the list of the run that a call is in. A session that was resumed can be in several streams.
func listOf(c *event.Call) *list {
	if _, begun := (*c.Memo).(*list); !begun {
		*c.Memo = newList()
	}
	return (*c.Memo).(*list)
}

// statementsOf returns those of a call, unless it is to another database than the session's.
func statementsOf(in *input) []sqlmirror.Statement {
	if in.Database != "" && in.Database != "session" {
		return nil
	}
	return sqlmirror.Parse(in.Query)
}

func showsList(statements []sqlmirror.Statement) bool {
	return len(statements) == 1 && statements[0].ShowsAll(todosTable)
}

// isAboutList reports whether a call of sql may change the list, or shows all of it.
func isAboutList(in *input) bool {
	statements := statementsOf(in)
	return showsList(statements) || slices.ContainsFunc(statements, func(s sqlmirror.Statement) bool {
		return s.MayChange(todosTable) || s.MayChange(dependenciesTable)
	})
}

var (
	// reportLine matches what a statement reports, alone or as in "2. UPDATE\n   1 row(s) updated."
	reportLine      = text.Pattern(`(?m)(?:\A|^(\d+)\. \w+\n +)(\d+) row\(s\) \w+(?:\. Last inserted row ID: (\d+))?`)
	completedBefore = text.Pattern(`(?m)^Completed (\d+) statement`)
	errorLabel      = text.Pattern(`^(?:SQL Error after statement \d+ \(\w+\): )?(?:Error: )?`)
)

// follow applies a call of sql that has its result, and makes it a write of the whole list. A query is no transaction:
// the statements before one that failed have taken effect.
func (l *list) follow(u *format.Use) {
	statements, mayBeUndone := statementsOf(new(inputOf(u.Input))), false
	u.Reason = errorLabel().ReplaceAllString(u.Reason, "")
	if u.Fault != "" {
		completed := 0
		if found := completedBefore().FindStringSubmatch(u.Printed); found != nil {
			completed, _ = strconv.Atoi(found[1])
		}
		if completed == 0 {
			u.Change = l.asked(statements)
			return
		}
		statements = statements[:min(completed, len(statements))]
		u.Fault, u.Reason = "", "the rest was refused: "+u.Reason
		mayBeUndone = slices.ContainsFunc(statements, sqlmirror.Statement.Begins)
	}
	if showsList(statements) {
		confirms := l.takeListing(u.Printed) && !l.hasTrigger
		u.Change = l.written("Looked at the list")
		u.Change.Confirms = confirms
	} else if l.apply(statements, reportsIn(u.Printed)) && !mayBeUndone {
		u.Change = l.written("Changed no task's status")
	} else {
		u.Change = l.written("Changed the list in a way that could not be followed")
		u.Change.Uncertain = true
	}
}

// A report is what the result says of one statement.
type report struct {
	rows  int // that it changed or returned
	rowID int // of the last that it inserted, or 0
}

// reportsIn returns those of a result, by the index of their statements.
func reportsIn(printed string) map[int]*report {
	reports := map[int]*report{}
	for _, found := range reportLine().FindAllStringSubmatch(printed, -1) {
		number, _ := strconv.Atoi(cmp.Or(found[1], "1"))
		rows, _ := strconv.Atoi(found[2])
		rowID, _ := strconv.Atoi(found[3])
		reports[number-1] = &report{rows, rowID}
	}
	return reports
}

// apply reports whether it could follow all that some statements did to the tasks. It leaves out any other.
func (l *list) apply(statements []sqlmirror.Statement, reports map[int]*report) (followed bool) {
	followed = true
	for i, s := range statements {
		if s.MayChange(todosTable) && !l.changeTodos(s, reports[i]) {
			followed = false
		} else if s.MayChange(dependenciesTable) {
			l.dependencies, _, _ = l.dependencies.After(s)
		}
	}
	return followed
}

// changeTodos applies a statement, and reports whether that agrees with its report, which may be nil.
func (l *list) changeTodos(s sqlmirror.Statement, said *report) bool {
	l.hasTrigger = l.hasTrigger || s.MakesTrigger()
	hasRowID := said != nil && said.rows > 0 && said.rowID > 0 && s.OnlyAdds()
	if hasRowID && said.rowID == said.rows && len(l.todos.Rows) > 0 { // the table was empty: another session has begun
		*l = *newList()
	}
	after, changed, understood := l.todos.After(s)
	switch {
	case !understood:
		return said != nil && said.rows == 0 // whatever it meant, it changed nothing
	case said != nil && said.rows != changed:
		return false
	}
	// A row that is replaced gets a new rowid too, so any change may have used one up.
	l.todos, l.added = after, l.added+changed
	if hasRowID && said.rowID > l.added { // the table had rows before this transcript began
		l.added = said.rowID
		return false
	}
	return true
}

// asked returns the list as it would be had some statements that were refused gone through.
func (l *list) asked(statements []sqlmirror.Statement) *event.Change {
	wished := *l
	wished.apply(statements, nil)
	return wished.written("")
}

// takeListing reads the Markdown table that answers a SELECT of all the tasks, and reports whether it told them all.
func (l *list) takeListing(printed string) bool {
	var columns []string
	var rows []sqlmirror.Row
	for line := range strings.Lines(printed) {
		cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "| "), " |"), " | ")
		switch {
		case !strings.HasPrefix(line, "|") || cells[0] == "---":
		case columns == nil:
			columns = cells
		case len(cells) == len(columns) && strings.Count(line, "|") == len(columns)+1:
			row := sqlmirror.Row{}
			for i, column := range columns {
				if slices.Contains(l.todos.Needed, column) {
					row[column] = sqlmirror.Text(cells[i])
				}
			}
			rows = append(rows, row)
		}
	}
	said := reportsIn(printed)[0]
	if said == nil || len(rows) != said.rows || len(rows) == 0 || len(rows[0]) < len(l.todos.Needed) {
		return false
	}
	l.todos, l.added = l.todos.Showing(rows), max(l.added, len(rows))
	return true
}

var statuses = map[string]replay.Status{"in_progress": replay.InProgress, "done": replay.Completed}

// written returns the list as a write of all of it. A task that is blocked counts as pending.
func (l *list) written(cause string) *event.Change {
	blockers := map[string][]string{}
	for _, row := range l.dependencies.Rows {
		blockers[row["todo_id"].Text] = append(blockers[row["todo_id"].Text], row["depends_on"].Text)
	}
	write := &event.Change{Op: event.Replace, ByID: true, Cause: cause}
	for _, row := range l.todos.Rows {
		task := event.Task{
			ID: cmp.Or(row["id"].Text, row["title"].Text), Subject: new(row["title"].Text),
			Status: cmp.Or(statuses[row["status"].Text], replay.Pending), BlockedBy: blockers[row["id"].Text],
		}
		if description := row["description"].Text; description != "" {
			task.Description = &description
		}
		write.Tasks = append(write.Tasks, task)
	}
	return write
}

var checklistItem = text.Pattern(`(?m)^\s*(?:[-*]|\d+\.) \[(.)\] +(.*\S)`)

// readChecklist reads the Markdown of update_todo, with which older versions keep their list.
func readChecklist(u *format.Use, checklist string) {
	add := u.Plan()
	for _, item := range checklistItem().FindAllStringSubmatch(checklist, -1) {
		if strings.EqualFold(item[1], "x") {
			add(item[2], replay.Completed)
		} else {
			add(item[2], replay.Pending)
		}
	}
}
