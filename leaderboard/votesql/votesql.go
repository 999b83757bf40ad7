// Package votesql counts votes inside a database, so that only the counts leave it.
//
// [Table.Source] runs one grouped query through any [database/sql] driver, and gives the result to
// package leaderboard as a source. [Table.Query] returns such a query for you to run, as on a Spark
// cluster, whose result is an ordinary vote table with a count column.
//
// Either way the database only merges equal rows. Labels, filters and slices are left to package
// leaderboard, so the boards, and the errors for bad rows, are those of the same votes in a file.
// The package imports no driver.
package votesql

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
)

const groupsPerBatch = 1024

// Source is an opaque supply of rows, the same type as leaderboard.Source.
type Source = rows.Source

// Queryer runs queries. [sql.DB], [sql.Conn] and [sql.Tx] all do.
type Queryer interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Table is a table or view of votes.
type Table struct {
	// Name is "votes" or "schema.votes". Each part is quoted for the dialect, so in PostgreSQL its letter
	// case matters. Put a part that holds a dot in double quotes.
	Name string
	// Dialect is the database's kind of SQL. The zero value is [Standard].
	Dialect Dialect
}

// Source returns the table's rows, read through db. Each read first asks for the columns, with a query
// that returns no row, and then has the database count the rows that are equal in the columns needed.
// The order of the rows is lost, so online Elo cannot use them.
func (t Table) Source(db Queryer) Source {
	return rows.NewSource(func(ctx context.Context, _ rows.Hint, visit func(*rows.Table) error) error {
		from, err := t.from()
		if err != nil {
			return err
		}
		if usage.IsNil(db) {
			return usage.Errorf("table %s: the database is nil", message.Quote(t.Name))
		}
		s := &scanner{db: db, from: from, table: &rows.Table{Name: t.Name, Unit: "group", Grouped: true}}
		err = s.readHeader(ctx)
		if t.Dialect == Postgres && isDenial(err) && s.readGrants(ctx) {
			err = nil
		}
		if err != nil {
			return err
		}
		s.table.Scan = s.scan
		return visit(s.table)
	})
}

type scanner struct {
	db     Queryer
	from   from
	table  *rows.Table
	denied []string // the columns that the user may not read
}

func (s *scanner) failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot read table %s: %w", message.Quote(s.table.Name), err)
}

func (s *scanner) readHeader(ctx context.Context) error {
	result, err := s.db.QueryContext(ctx, "SELECT * FROM "+s.from.table+" WHERE 1 = 0")
	if err != nil {
		return s.failed(err)
	}
	defer result.Close() //nolint:errcheck // Err reports the same
	s.table.Columns, err = result.Columns()
	result.Next() // some drivers report a failure only now
	return s.failed(cmp.Or(err, result.Err()))
}

func (s *scanner) scan(ctx context.Context, request rows.Request) error {
	from := s.from
	var keys []output
	places := make([]int, len(request.Columns)) // of each wanted column among the keys
	for i, want := range request.Columns {
		if !slices.Contains(s.table.Columns, want.Name) {
			return s.table.Missing(want.Name)
		}
		if err := s.checkGranted(want.Name); err != nil {
			return err
		}
		key := output{value: from.column(want.Name)}
		if want.Day && from.calendar != nil { // or each vote would be a group of its own
			key.value, from.hint = from.calendar.period(key.value, cell.Daily), from.inUTC
		}
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		places[i] = slices.Index(keys, key)
	}
	result, err := s.db.QueryContext(ctx, from.query(keys, []output{{}}))
	if err != nil {
		return s.failed(err)
	}
	defer result.Close() //nolint:errcheck // Err reports the same

	var repeats int64
	cells, targets := make([]sql.RawBytes, len(keys)), make([]any, len(keys))
	for i := range cells {
		targets[i] = &cells[i]
	}
	targets = append(targets, &repeats)

	batch, sink := rows.NewBatch(request.Columns), request.NewSink()
	batch.Reset(1)
	for result.Next() {
		if err := result.Scan(targets...); err != nil {
			return s.failed(err)
		}
		if repeats < 1 {
			continue // the one result of a query that groups an empty table by nothing
		}
		if repeats > limit.Votes {
			return limit.Errorf("table %s has more than %s rows",
				message.Quote(s.table.Name), message.Integer(int64(limit.Votes)))
		}
		for i, place := range places {
			batch.Columns[i].Append(cells[place])
		}
		batch.Repeats = append(batch.Repeats, repeats)
		batch.Len++
		if batch.Len == groupsPerBatch {
			if err := sink(batch); err != nil {
				return err
			}
			batch.Reset(batch.Base + groupsPerBatch)
		}
	}
	if err := result.Err(); err != nil || batch.Len == 0 {
		return s.failed(err)
	}
	return sink(batch)
}
