package format

// A Storer is a Format whose agent keeps all its sessions in one SQLite database. It gives each as a transcript that
// its reader takes. Only the command has SQLite, and makes the Query.
type Storer interface {
	Format
	Sessions(Query) ([]StoredSession, error)
	Export(query Query, id string) ([]byte, error)
}

// A Query runs a SELECT, and returns its rows as text. NULL is "".
type Query func(statement string, arguments ...any) ([][]string, error)

// A StoredSession is one of those in a database.
type StoredSession struct {
	ID      string
	Parent  string // the session that started it as a subagent, if any
	Written int64  // when it last changed, in Unix milliseconds
}
