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
// statements, and checks itself by the number of rows that each is said to have changed.
type list struct {
	todos, dependencies sqlmirror.Table
	// uncertain is set from a change to todos that could not be followed, until a SELECT shows them all.
	uncertain bool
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

// statementsOf returns those of a call, unless it is to another database than the session's.
func statementsOf(in *input) []sqlmirror.Statement {
	if in.Database != "" && in.Database != "session" {
		return nil
	}
	return sqlmirror.Parse(in.Query)
}

func changesList(in *input) bool {
	return slices.ContainsFunc(statementsOf(in), func(s sqlmirror.Statement) bool {
		return s.MayChange(todosTable) || s.MayChange(dependenciesTable)
	})
}

// wouldBeShownBy reports whether a call can end the doubt about the list.
func (l *list) wouldBeShownBy(u *format.Use) bool {
	if !l.uncertain {
		return false
	}
	statements := statementsOf(new(inputOf(u.Input)))
	return len(statements) == 1 && statements[0].ShowsAll(todosTable)
}

var (
	// rowCount matches what a statement reports, alone or as in "2. UPDATE\n   1 row(s) updated."
	rowCount        = text.Pattern(`(?m)(?:\A|^(\d+)\. \w+\n +)(\d+) row\(s\)`)
	completedBefore = text.Pattern(`(?m)^Completed (\d+) statement`)
	errorLabel      = text.Pattern(`^(?:SQL Error after statement \d+ \(\w+\): )?(?:Error: )?`)
)

// follow applies a call of sql that has its result, and makes it a write of the whole list. A query is no transaction:
// the statements before one that failed have taken effect.
func (l *list) follow(u *format.Use) *format.Use {
	statements, cause := statementsOf(new(inputOf(u.Input))), "Changed no task's status"
	u.Reason = errorLabel().ReplaceAllString(u.Reason, "")
	if u.Fault != "" {
		completed := 0
		if found := completedBefore().FindStringSubmatch(u.Printed); found != nil {
			completed, _ = strconv.Atoi(found[1])
		}
		if completed == 0 {
			u.Change = l.asked(statements)
			return u
		}
		statements = statements[:min(completed, len(statements))]
		u.Fault, u.Reason = "", "the rest was refused: "+u.Reason
		l.uncertain = l.uncertain || slices.ContainsFunc(statements, sqlmirror.Statement.Begins)
	}
	if l.wouldBeShownBy(u) {
		l.takeListing(u.Printed)
		cause = "Looked at the list"
	} else if !l.apply(statements, countsIn(u.Printed)) {
		l.uncertain, cause = true, "Changed the list in a way that could not be followed"
	}
	u.Change = l.written()
	u.Change.Cause = cause
	return u
}

// countsIn returns the number of rows that each statement reports, by its index.
func countsIn(printed string) map[int]int {
	counts := map[int]int{}
	for _, found := range rowCount().FindAllStringSubmatch(printed, -1) {
		number, _ := strconv.Atoi(cmp.Or(found[1], "1"))
		counts[number-1], _ = strconv.Atoi(found[2])
	}
	return counts
}

// apply reports whether it could follow all that some statements did to the tasks. It leaves out any other.
func (l *list) apply(statements []sqlmirror.Statement, counts map[int]int) (followed bool) {
	followed = true
	for i, s := range statements {
		reported, isReported := counts[i]
		for _, table := range []*sqlmirror.Table{&l.todos, &l.dependencies} {
			if !s.MayChange(table.Name) {
				continue
			}
			switch after, changed, understood := table.After(s); {
			case understood && (!isReported || changed == reported):
				*table = after
			case !understood && isReported && reported == 0: // whatever it meant, it changed nothing
			case table == &l.todos:
				followed = false
			}
		}
	}
	return followed
}

// asked returns the list as it would be had some statements that were refused gone through.
func (l *list) asked(statements []sqlmirror.Statement) *event.Change {
	wished := *l
	wished.apply(statements, nil)
	return wished.written()
}

// takeListing reads the Markdown table that answers a SELECT of all the tasks. Those that were known keep their order.
func (l *list) takeListing(printed string) {
	var columns []string
	listed := sqlmirror.Table{Key: l.todos.Key}
	for line := range strings.Lines(printed) {
		cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "| "), " |"), " | ")
		switch {
		case !strings.HasPrefix(line, "|") || cells[0] == "---":
		case columns == nil:
			columns = cells
		case len(cells) == len(columns):
			row := sqlmirror.Row{}
			for i, column := range columns {
				if slices.Contains(l.todos.Needed, column) {
					row[column] = sqlmirror.Text(cells[i])
				}
			}
			listed.Rows = append(listed.Rows, row)
		}
	}
	if len(listed.Rows) == 0 || len(listed.Rows) != countsIn(printed)[0] || len(listed.Rows[0]) < len(l.todos.Needed) {
		return
	}
	place := func(row sqlmirror.Row) uint { return uint(l.todos.Find(row)) } // so that -1 comes last
	slices.SortStableFunc(listed.Rows, func(a, b sqlmirror.Row) int { return cmp.Compare(place(a), place(b)) })
	l.todos.Rows, l.uncertain = listed.Rows, false
}

var statuses = map[string]replay.Status{"in_progress": replay.InProgress, "done": replay.Completed}

// written returns the list as a write of all of it. A task that is blocked counts as pending.
func (l *list) written() *event.Change {
	blockers := map[string][]string{}
	for _, row := range l.dependencies.Rows {
		blockers[row["todo_id"].Text] = append(blockers[row["todo_id"].Text], row["depends_on"].Text)
	}
	write := &event.Change{Op: event.Replace, ByID: true, Uncertain: l.uncertain}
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
