// Package limit holds the sizes past which input is refused. docs/input.md lists them for users.
package limit

import (
	"errors"

	"github.com/btrank/btrank/internal/message/option"
)

// The limits. Each is well above what real arenas bring.
const (
	RecordBytes = 256 << 20 // one cell, line or JSON record
	Nesting     = 1000      // levels of JSON or Parquet nesting
	Columns     = 100_000   // columns of one table
	NameBytes   = 4096      // a model's name or a slice's value

	// Votes stays below 2^53, so that every count is exact as a float64.
	Votes     = 1_000_000_000_000_000
	Models    = 1_000_000
	Voters    = 20_000_000 // in a tally that keeps them
	Boards    = 10_000
	Resamples = 100_000
	Controls  = 64

	// BallotModels bounds the models on one ballot, or in a square table of wins.
	BallotModels = 1000
	// BallotPairs bounds the pairs of ballots that are kept apart, as for intervals: about 4 GB.
	BallotPairs = 20_000_000
	// ResampledValues bounds resamples × models on one board: 2 GB of ratings, twice that if steadied.
	ResampledValues = 250_000_000
	// ComparedPairs bounds the head-to-head pairs of all boards together: 2.6 GB of them.
	ComparedPairs = 20_000_000
	// DrawnRows bounds the pairs, moves or draws of a page or a plot, and the draws of a printed table.
	DrawnRows = 1_000_000
	// SandwichModels bounds sandwich intervals, which cost two solves for each model.
	SandwichModels = 5000
	// PooledModels bounds the models of one group under Pool, and PooledWork the sum, over the slices of
	// a dimension, of the cube of their models.
	PooledModels = 1000
	PooledWork   = 20_000_000_000
	// AuditModels bounds an audit, which inverts a matrix of models × models after each refit.
	AuditModels = 1000
	// Periods bounds the boards of a history, HistoryRatings its periods × models, and ChangeModels the group
	// in which changes are looked for.
	Periods        = 2000
	HistoryRatings = 5_000_000
	ChangeModels   = 1000
)

// Err is wrapped by every error that reports a limit.
var Err = errors.New("limit reached")

// Errorf returns an error that wraps [Err]. The message should name the limit and a way round it.
func Errorf(format string, args ...any) error {
	return option.Errorf("%w: %s", Err, option.Textf(format, args...))
}
