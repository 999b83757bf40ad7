package report

import (
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
)

// auditRow is one row of an audit's tidy table. Each kind fills in only some of the columns.
type auditRow struct {
	kind                                      string
	model, opponent, voter, reason, direction string
	side                                      string
	ahead, settled                            *int64
	gap, gapStdError, score                   *float64
	logEvidence, others, ratingChange         *float64
	moreVotes, votes, times, of               *int64
	rank, rankWithout                         *int
}

func (r audited) tidy() *leaderboard.Table {
	t := newTidy(audit.Schema, append(leadRows(&r.Lead), voterRows(r.Voters)...))
	t.text("finding", func(f auditRow) string { return f.kind })
	t.text("model", func(f auditRow) string { return f.model })
	t.text("opponent", func(f auditRow) string { return f.opponent })
	t.text("voter", func(f auditRow) string { return f.voter })
	t.number("votes", func(f auditRow) float64 { return orNaN(f.votes) })
	t.number("gap", func(f auditRow) float64 { return orNaN(f.gap) })
	t.number("gap_std_error", func(f auditRow) float64 { return orNaN(f.gapStdError) })
	t.number("ahead", func(f auditRow) float64 { return orNaN(f.ahead) })
	t.number("more_votes", func(f auditRow) float64 { return orNaN(f.moreVotes) })
	t.number("score", func(f auditRow) float64 { return orNaN(f.score) })
	t.text("reason", func(f auditRow) string { return f.reason })
	t.text("direction", func(f auditRow) string { return f.direction })
	t.text("side", func(f auditRow) string { return f.side })
	t.number("log_evidence", func(f auditRow) float64 { return orNaN(f.logEvidence) })
	t.number("times", func(f auditRow) float64 { return orNaN(f.times) })
	t.number("of", func(f auditRow) float64 { return orNaN(f.of) })
	t.number("others", func(f auditRow) float64 { return orNaN(f.others) })
	t.number("rank", func(f auditRow) float64 { return orNaN(f.rank) })
	t.number("rank_without", func(f auditRow) float64 { return orNaN(f.rankWithout) })
	t.number("rating_change", func(f auditRow) float64 { return orNaN(f.ratingChange) })
	t.number("settled", func(f auditRow) float64 { return orNaN(f.settled) })
	return t.table
}

func leadRows(lead *audit.Lead) []auditRow {
	rows := []auditRow{{
		kind: "lead", model: lead.Above, opponent: lead.Below, gap: &lead.Gap, gapStdError: &lead.GapStdError,
		ahead: new(oneIf(lead.Ahead)), settled: new(oneIf(len(lead.Contenders) == 0)), moreVotes: lead.MoreVotes,
	}}
	for _, model := range lead.Contenders {
		rows = append(rows, auditRow{kind: "contender", model: model})
	}
	if f := lead.Fragility; f != nil {
		rows = append(rows, auditRow{
			kind: "fragility", model: f.Above, opponent: f.Below,
			votes: &f.Votes, gap: &f.Gap, gapStdError: &f.GapStdError,
		})
		for _, d := range f.Dropped {
			rows = append(rows, auditRow{kind: "dropped", model: d.A, opponent: d.B, score: &d.Score, votes: &d.Count})
		}
	}
	return rows
}

func voterRows(voters *audit.Voters) []auditRow {
	if voters == nil {
		return nil
	}
	var rows []auditRow
	for _, u := range voters.Unusual {
		rows = append(rows, auditRow{
			kind: "unusual", voter: u.Voter, votes: &u.Votes, reason: string(u.Reason),
			model: u.Model, direction: string(u.Direction), side: u.Side,
			logEvidence: &u.LogEvidence, times: &u.Record.Times, of: &u.Record.Of, others: u.Record.Others,
		})
	}
	for _, r := range voters.Rings {
		rows = append(rows, auditRow{
			kind: "ring", model: r.Model, direction: string(r.Direction), votes: &r.Votes,
			logEvidence: &r.LogEvidence, times: &r.Record.Times, of: &r.Record.Of, others: r.Record.Others,
		})
		for _, voter := range r.Voters {
			rows = append(rows, auditRow{kind: "member", model: r.Model, direction: string(r.Direction), voter: voter})
		}
	}
	for _, m := range voters.Without {
		rows = append(rows, auditRow{
			kind: "without", model: m.Model, rank: &m.Rank, rankWithout: m.RankWithout, ratingChange: m.RatingChange,
		})
	}
	return rows
}
