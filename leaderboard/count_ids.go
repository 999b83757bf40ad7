package leaderboard

import (
	"context"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// idHeaders are the headers under which counts keep each column of ids. One that is not kept has none.
type idHeaders [2]string

// keepIDs readies the ids of some votes and ballots for counts, and turns the ballots into votes.
func (c *contents) keepIDs(ctx context.Context, wanted bool) (idHeaders, error) {
	var headers idHeaders
	var ballotsOwn [2]bool
	for column, name := range c.report.IDColumns {
		if name == votes.BallotCluster {
			headers[column] = votes.BallotHashColumn
		} else if name != "" {
			headers[column] = votes.HashColumns[column]
		}
	}
	if c.ballots.Votes == 0 {
		return headers, nil
	}

	// A ballot stands in for each id that it lacks. Two columns of nothing but ballots would say no more than one.
	for column := range headers {
		switch {
		case !wanted || !c.ballots.Rows.HasLongBallot():
		case len(c.distinctIDs(column, 1)) > 0:
			ballotsOwn[column] = true
		case column == tally.Voters && c.report.Judges:
			// Among ballots' ids, a later day's panel would pass for a sample.
		case !slices.Contains(headers[:], votes.BallotHashColumn):
			ballotsOwn[column], headers[column] = true, votes.BallotHashColumn
		}
	}
	salt := fmt.Sprint(c.Votes, c.report.Sources)
	pairs, err := c.ballots.Pairs(ctx, ballotsOwn, tally.HashID([]byte(salt)))
	if err == nil && c.Votes > 0 {
		err = pairs.Merge(c.Store)
	}
	c.Store, c.ballots = pairs, nil
	return headers, err
}

// dropPanel clears the ids of a few judges, whom counts could not tell from a sample of voters, and says so.
func (c *contents) dropPanel() []Warning {
	if !c.report.Judges {
		return nil
	}
	judges := len(c.distinctIDs(tally.Voters, estimate.PanelSize))
	if judges == 0 || judges == estimate.PanelSize {
		return nil
	}
	clear(c.Rows.IDs[tally.Voters])
	clear(c.ballots.Rows.IDs[tally.Voters])
	return []Warning{newWarning(WarnFewClusters, nil,
		"the counts keep no ids of so few judges, and intervals from them hold for these judges alone")}
}

// holdsIDs reports whether some vote or ballot has a prompt or a voter.
func (c *contents) holdsIDs() bool {
	for column, name := range c.report.IDColumns {
		if name != votes.BallotCluster && len(c.distinctIDs(column, 1)) > 0 {
			return true
		}
	}
	return false
}

// distinctIDs returns the first ids of a column, up to a limit.
func (c *contents) distinctIDs(column, limit int) []uint64 {
	var found []uint64
	for _, ids := range [][]uint64{c.Rows.IDs[column], c.ballots.Rows.IDs[column]} {
		for i := 0; i < len(ids) && len(found) < limit; i++ {
			if ids[i] != tally.NoID && !slices.Contains(found, ids[i]) {
				found = append(found, ids[i])
			}
		}
	}
	return found
}

// columns returns the ids of the rows, each as 16 hexadecimal digits, or empty if it is missing.
func (h idHeaders) columns(rows *countRows) []Column {
	var columns []Column
	for column, header := range h {
		if header == "" {
			continue
		}
		texts := lists.Map(rows.kinds, func(k countKind) string { return votes.HashText(k.ids[column]) })
		cells := cellsOf(rows, func(r countRow) string { return texts[r.kind] })
		columns = append(columns, Column{Name: header, Texts: cells})
	}
	return columns
}
