package audit

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/warn"
)

const (
	level = 0.95

	smallestGap = 0.001
	largestGap  = 2000
)

// Options say what [Run] examines. The zero value asks about first place.
type Options struct {
	// Places puts the line between that many models and the rest. 0 means 1.
	Places int
	// Gap is the gap, in points, that [Lead.MoreVotes] should be able to show. 0 means the estimated one,
	// which makes the answer as uncertain as that estimate.
	Gap float64
	// Workers is the most goroutines to run at once. 0 means one for each core. It never changes the result.
	Workers int
}

// Check returns the error that [Run] would give for the options, whatever the votes.
func (o Options) Check() error {
	switch {
	case o.Places < 0:
		return usage.Errorf("{Places} is %d; it must be at least 1", o.Places)
	case o.Gap != 0 && !(o.Gap >= smallestGap && o.Gap <= largestGap):
		return usage.Errorf("{Gap} is %v; it must lie between %v and %v points", o.Gap, smallestGap, largestGap)
	case o.Workers < 0:
		return usage.Errorf("{Workers} is %d; it cannot be negative", o.Workers)
	}
	return nil
}

// auditor is one call of Run.
type auditor struct {
	Options
	counted   votes.Counted
	board     *board
	fitted    *estimate.Fitted // with sandwich errors
	standings []standing
	warnings  warn.List
}

// Run audits the overall board of a tally as it stands now. It examines the voters if the tally was made
// with [leaderboard.TallyOptions.KeepVoters], and some vote has one. It refuses weights, clusters and
// controls, under which its tests are not known to hold, and more than 1,000 models.
func Run(ctx context.Context, tally *leaderboard.Tally, options Options) (*Result, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	options.Places, options.Workers = cmp.Or(options.Places, 1), cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	counted, err := votes.Snapshot(tally)
	if err != nil {
		return nil, err
	}
	if err := checkPlain(&counted.Rows); err != nil {
		return nil, err
	}
	a := &auditor{Options: options, counted: counted, warnings: warn.List{}}
	a.warnings.AddInput(counted.Report.Warnings(nil))
	if err := a.fitBoard(ctx); err != nil {
		return nil, err
	}

	result := &Result{
		Schema: Schema, Input: leaderboard.Input(counted.Report.Input(counted.Votes)),
		Method: Method{Places: a.Places, Gap: a.Gap, Level: level, Reading: leaderboard.Reading(counted.Record)},
	}
	result.Lead, err = a.lead(ctx)
	if err != nil {
		return nil, err
	}
	result.Voters, err = a.voters(ctx)
	if err != nil {
		return nil, err
	}
	result.Warnings = a.warnings
	return result, nil
}

func checkPlain(rows *tally.Rows) error {
	switch {
	case rows.Weighted():
		return errors.New("the votes have weights, and an audit needs them all to weigh the same; " +
			"give it the votes without their column of weights")
	case rows.Cluster != nil:
		return usage.Errorf("the votes come in clusters, such as ballots, and an audit needs each to stand alone")
	case len(rows.Controls) > 0:
		return usage.Errorf("an audit cannot allow for controls; count the votes in a tally without them")
	}
	return nil
}

func (a *auditor) fitBoard(ctx context.Context) error {
	all := a.counted.VotedModels()
	if len(all) > limit.AuditModels {
		return limit.Errorf("an audit takes at most %s, and the board has %s; choose some votes with {Where}",
			message.Count(limit.AuditModels, "model"), message.Integer(len(all)))
	}
	b, groups, err := largestGroup(ctx, a.counted.Models.Values, a.cells(nil))
	switch {
	case err != nil:
		return err
	case a.Places >= len(b.names):
		return usage.Errorf("{Places} is %d, which leaves none of the board's %s below the line",
			a.Places, message.Count(len(b.names), "model"))
	}
	settings := pointEstimate()
	settings.Intervals = estimate.Sandwich
	a.fitted, err = b.fit(ctx, settings)
	if err != nil {
		return err
	}
	a.board, a.standings = b, b.standings(a.fitted)

	a.warnings.AddInput(votes.ModelWarnings(all))
	if groups > 1 {
		apart := slices.DeleteFunc(all, func(name string) bool { return b.number(name) != elsewhere })
		a.warnings.Add(leaderboard.WarnDisconnected, apart,
			"the models fall into %s that never meet, and only the largest is audited; it lacks %s",
			message.Count(groups, "group"), message.List(apart))
	}
	if len(a.fitted.Thin) > 0 {
		a.warnings.Add(leaderboard.WarnPriorApplied, b.namesOf(a.fitted.Thin),
			"the ratings have a small prior (%v), as some models won or lost too rarely", estimate.AutoWeight)
	}
	return nil
}

// cells returns the tally's votes, less those of the voters for whom leftOut, which may be nil, is true.
func (a *auditor) cells(leftOut []bool) []cell {
	rows := &a.counted.Rows
	kept := tally.Block{A: rows.A, B: rows.B, Outcome: rows.Outcome, Score: rows.Score, Count: rows.Count}
	if leftOut != nil {
		kept.Count = make([]int64, len(rows.A))
		for row := range kept.Count {
			if !leftOut[rows.VoterOf(row)] {
				kept.Count[row] = rows.Votes(row)
			}
		}
	}
	// Most votes share their cell with many others, so they are added up before anything sorts them.
	sums := tally.New(tally.NewVocabulary(0), false)
	_ = sums.Add(&kept) // the tally held them, so they are within the limit

	cells := slices.Collect(countedCells(a.counted.Store))
	for _, c := range votesIn(sums) {
		cells = append(cells, c)
	}
	return cells
}

// countedCells yields the votes that a store keeps only as counts.
func countedCells(store *tally.Store) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for c := range store.Counts(tally.Overall, 0) {
			if !yield(cell{c.A, c.B, estimate.Share(c.Outcome, 0), c.Votes}) {
				return
			}
		}
	}
}

// votesIn yields all of a store's votes with their voters, under its ids and on their real sides.
func votesIn(store *tally.Store) iter.Seq2[int32, cell] {
	return func(yield func(int32, cell) bool) {
		for c := range countedCells(store) {
			if !yield(tally.NoVoter, c) {
				return
			}
		}
		rows := &store.Rows
		for row, outcome := range rows.Outcome {
			c := cell{rows.A[row], rows.B[row], estimate.Share(outcome, 0), rows.Votes(row)}
			if outcome == tally.Scored {
				c.score = estimate.Share(outcome, rows.Score[row])
			}
			if c.count > 0 && !yield(rows.VoterOf(row), c) {
				return
			}
		}
	}
}
