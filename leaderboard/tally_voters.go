package leaderboard

import (
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/votes"
)

// Without returns a copy of the tally that lacks the votes of some voters, as if [ReadOptions.Ban] had
// left them out. The tally must have been made with [TallyOptions.KeepVoters], and stays as it is.
func (t *Tally) Without(voters []string) (*Tally, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	if !t.options.KeepVoters {
		return nil, usage.Errorf("leaving out voters needs a tally made with KeepVoters")
	}
	rest := &Tally{options: t.options.clone(), contents: t.snapshot(), shared: true}
	c, banned := rest.writable(), votes.VoterIDs(voters)
	if len(banned) == 0 {
		return rest, nil
	}
	oneVoteEach := c.report.Used() == c.Votes
	removed, rows := c.RemoveVoters(banned)
	if oneVoteEach {
		rows = removed
	}
	ballots, _ := c.ballots.RemoveVoters(banned)
	rows = min(rows+ballots, c.report.Used()) // a row of wins and losses is kept as several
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
