package votesql

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// stateError is how the drivers for PostgreSQL give the code of an error.
type stateError interface {
	error
	SQLState() string
}

func isDenial(err error) bool {
	const insufficientPrivilege = "42501"
	refusal, ok := errors.AsType[stateError](err)
	return ok && refusal.SQLState() == insufficientPrivilege
}

const grantsQuery = `SELECT attname, has_column_privilege(attrelid, attnum, 'SELECT')
FROM pg_catalog.pg_attribute
WHERE attrelid = CAST(CAST($1 AS text) AS regclass) AND attnum > 0 AND NOT attisdropped
ORDER BY attnum`

// readGrants takes the header from PostgreSQL's catalog, for a user who may read only some of the columns.
// It reports whether there are any.
//
// A column that is denied stays in the header, so that a count, a weight or an id is never left out in silence.
// Only the usual dimensions go, since they would be read unasked and only add boards.
func (s *scanner) readGrants(ctx context.Context) bool {
	result, err := s.db.QueryContext(ctx, grantsQuery, s.from.table)
	if err != nil {
		return false
	}
	defer result.Close() //nolint:errcheck // Err reports the same
	var columns, dropped []string
	for result.Next() {
		var name string
		var granted bool
		switch err := result.Scan(&name, &granted); {
		case err != nil:
			return false
		case granted:
			columns = append(columns, name)
		case isUsualDimension(name):
			dropped = append(dropped, name)
		default:
			columns, s.denied = append(columns, name), append(s.denied, name)
		}
	}
	s.table.Columns = columns
	if len(dropped) > 0 {
		s.table.Notes = []string{"passed over " + message.List(dropped) + ", which this user may not read"}
	}
	return result.Err() == nil && len(columns) > len(s.denied)
}

func isUsualDimension(column string) bool {
	return slices.ContainsFunc(tally.DefaultDimensions(), func(dimension string) bool {
		side, found := strings.CutPrefix(cell.Fold(column), dimension)
		return found && (side == "" || side == "a" || side == "b")
	})
}

func (s *scanner) checkGranted(column string) error {
	switch {
	case !slices.Contains(s.denied, column):
		return nil
	case votes.IsPromptHeader(column) || votes.IsVoterHeader(column):
		return s.failed(option.Errorf("this user may not read the column %s, which the intervals allow for; grant "+
			"SELECT on it, or accept narrower ones: name the others with {Cluster}, or use {Cluster none}",
			message.Quote(column)))
	}
	return s.failed(option.Errorf("this user may not read the column %s; grant SELECT on it, or, if it "+
		"is a slice that you do not need, choose others with {By}", message.Quote(column)))
}
