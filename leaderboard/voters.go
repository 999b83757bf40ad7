package leaderboard

import (
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

func init() {
	votes.Snapshot = func(given interface{ Votes() int64 }) (votes.Counted, error) {
		t, _ := given.(*Tally)
		if err := t.check(); err != nil {
			return votes.Counted{}, err
		}
		c := t.snapshot()
		if c.ballots.Votes() > 0 {
			return votes.Counted{}, usage.Errorf("the votes are ballots, whose pairs are not independent, " +
				"and an audit needs each vote to stand alone")
		}
		return votes.Counted{Store: c.Store, Report: &c.report, Record: c.reading}, c.checkVotes()
	}
}

// Without returns a copy of the tally that lacks the votes of some voters, as if [ReadOptions.Ban] had
// left them out. The tally must have been made with [TallyOptions.KeepVoters], and stays as it is.
func (t *Tally) Without(voters []string) (*Tally, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	if !t.options.KeepVoters {
		return nil, usage.Errorf("leaving out voters needs a tally made with KeepVoters")
	}
	rest := &Tally{options: t.options.clone(), contents: t.snapshot(), lent: true}
	c, banned := rest.writable(), votes.VoterIDs(voters)
	if len(banned) == 0 {
		return rest, nil
	}
	oneVoteEach := c.report.Used() == c.Votes
	removed, rows := c.RemoveVoters(banned)
	if oneVoteEach {
		rows = removed
	}
	rows += c.ballots.RemoveVoters(banned)
	rows = min(rows, c.report.Used()) // a row of wins and losses is kept as several
	c.report.Filtered += rows
	c.report.Ban.Add(votes.BanReport{Given: true, Rows: rows})
	c.report.Ban.Voterless = max(c.report.Ban.Voterless, c.Voterless())
	c.reading.Add(Reading{Banned: len(banned)})
	return rest, nil
}

// checkCap refuses a cap that could reach no vote.
func (r *ranking) checkCap() error {
	if r.options.Cap > 0 && r.Voterless() == r.Votes {
		return usage.Errorf("{Cap} needs to know who voted, and no vote says; name the column with {Voter}")
	}
	return nil
}

// cappedSorter returns a sorter for one board's cells, whose rows are weighted by the cap on that board.
// It makes the cells refer to those rows.
func (r *ranking) cappedSorter(cells []estimate.Cell, settings *estimate.Settings) *estimate.Sorter {
	slices.SortFunc(cells, func(x, y estimate.Cell) int { return int(x.Row - y.Row) }) // Elo follows their order
	var own []int32
	for i, cell := range cells {
		if cell.Row != estimate.Plain {
			cells[i].Row = int32(len(own))
			own = append(own, cell.Row)
		}
	}
	rows := r.Rows.Some(own, &tally.Block{})
	if r.Rows.Fade != nil {
		rows.Fade = columnOf(own, func(row int32) float64 { return r.Rows.Fade[row] })
	}
	return estimate.NewSorter(capped(*rows, r.options.Cap), r.order, settings)
}

// capped returns rows that are weighted so that no voter counts for more than most votes. 0 is no cap.
func capped(rows tally.Rows, most int64) *tally.Rows {
	if most == 0 {
		return &rows
	}
	cast := map[int32]int64{}
	for row, voter := range rows.Voter {
		cast[voter] += rows.Votes(row)
	}
	delete(cast, tally.NoVoter)
	weights := make([]float64, len(rows.A))
	for row := range weights {
		weights[row] = rows.WeightOf(row) * float64(most) / float64(max(cast[rows.VoterOf(row)], most))
	}
	rows.Weight = weights
	return &rows
}
