package report_test

import (
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/report"
)

func auditResult(tail string) *audit.Result {
	zeta, beta, gamma := "zeta-4o.mini"+tail, "beta"+tail, "gamma"+tail
	record := func(times, of int64, others float64) audit.Record {
		return audit.Record{Times: times, Of: of, Others: &others}
	}
	return &audit.Result{
		Schema: audit.Schema, Method: audit.Method{Places: 1, Level: 0.95},
		Input: leaderboard.Input{Rows: 2753, Used: 2750, Votes: 2750, Skipped: 3},
		Lead: audit.Lead{
			Places: 1, Above: zeta, Below: beta, Gap: 21.4, GapStdError: 14,
			Contenders: []string{beta, gamma}, MoreVotes: new(int64(1349)),
			Fragility: &audit.Fragility{
				Above: zeta, Below: beta, Gap: 21.4, GapStdError: 14, Votes: 11, Share: 0.004,
				Dropped: []audit.Dropped{
					{A: beta, B: zeta, Count: 8}, {A: beta, B: gamma, Score: 0.5, Count: 2}, {A: beta, B: gamma, Score: 0.25, Count: 1},
				},
			},
		},
		Voters: &audit.Voters{
			Column: "worker" + tail, Count: 124, Tested: 91, LargestShare: 0.125,
			Unusual: []audit.Unusual{
				{Voter: "15" + tail, Votes: 343, Reason: audit.ReasonModel, Model: zeta, Direction: audit.Up, LogEvidence: 50, Record: record(106, 109, 0.55)},
				{Voter: "ann" + tail, Votes: 60, Reason: audit.ReasonSide, Side: "b", LogEvidence: 20, Record: record(59, 60, 0.49)},
				{Voter: "bo" + tail, Votes: 70, Reason: audit.ReasonTie, LogEvidence: 15, Record: record(70, 70, 0.3)},
				{Voter: "cy" + tail, Votes: 300, Reason: audit.ReasonRandom, LogEvidence: 12, Record: record(137, 290, 0.75)},
				{Voter: "di" + tail, Votes: 90, Reason: audit.ReasonContrarian, LogEvidence: 9, Record: record(20, 80, 0.75)},
			},
			Rings: []audit.Ring{{
				Model: beta, Direction: audit.Down, Voters: []string{"7" + tail, "8" + tail, "9" + tail, "x" + tail},
				Votes: 40, LogEvidence: 17, Record: record(1, 38, 0.52),
			}},
			Without: []audit.Move{
				{Model: zeta, Rank: 1, RankWithout: new(2), RatingChange: new(-48.0)},
				{Model: beta, Rank: 2, RankWithout: new(1), RatingChange: new(40.5)},
				{Model: gamma, Rank: 3, RankWithout: new(3), RatingChange: new(7.5)},
			},
		},
		Warnings: warnings("3 rows were skipped." + tail),
	}
}

func TestAuditSaysWhatItFound(t *testing.T) {
	for want, change := range map[string]func(*audit.Result){
		`First place is settled. "zeta-4o.mini" is ahead`: func(r *audit.Result) { r.Lead.Ahead, r.Lead.Contenders = true, nil },
		`The votes leave "gamma" in contention`:           func(r *audit.Result) { r.Lead.Ahead, r.Lead.Contenders = true, []string{"gamma"} },
		`The first 2 places are not settled`:              func(r *audit.Result) { r.Lead.Places = 2 },
		`and "beta" are level`:                            func(r *audit.Result) { r.Lead.Gap = 0 },
		`misses 0, but too narrowly`:                      func(r *audit.Result) { r.Lead.Gap = 30 },
		`Over a million more votes`:                       func(r *audit.Result) { *r.Lead.MoreVotes = 1_000_001 },
		`would settle a true gap of 12.5 points`:          func(r *audit.Result) { r.Method.Gap = 12.5 },
		`already enough votes`:                            func(r *audit.Result) { r.Method.Gap, *r.Lead.MoreVotes = 90, 0 },
		`too few voters to test. One voter cast`:          func(r *audit.Result) { r.Voters = &audit.Voters{Count: 1, LargestShare: 1} },
		`voters of ballots cannot be tested`:              func(r *audit.Result) { r.Warnings[0].Code = audit.WarnVotersUntested },
		`"gamma", from new prompts, would`: func(r *audit.Result) {
			r.Lead.Below, r.Clusters = "gamma", []leaderboard.Clusters{{Column: "prompt", Count: 13}}
		},
		`none found`:                  func(r *audit.Result) { r.Lead.Fragility = nil },
		`do not say who cast them`:    func(r *audit.Result) { r.Voters = nil },
		`"gamma" could not be ranked`: func(r *audit.Result) { r.Voters.Without[2] = audit.Move{Model: "gamma", Rank: 3} },
	} {
		result := auditResult("")
		*result.Voters.Without[0].RankWithout, *result.Voters.Without[1].RankWithout = 1, 2
		change(result)
		if got := write(t, report.Audit(result), report.FormatMarkdown, report.Options{}); !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestAuditOpensWithItsAnswerInEveryFormatForPeople(t *testing.T) {
	for _, format := range []report.Format{report.FormatTable, report.FormatMarkdown, report.FormatLaTeX, report.FormatHTML, report.FormatSVG} {
		got := write(t, report.Audit(auditResult("")), format, report.Options{})
		if answer := strings.Index(got, "First place is decided by unusual votes."); answer < 0 || answer > strings.Index(got, "95") && format == report.FormatTable {
			t.Errorf("%s:\n%s", format, got)
		}
	}
	got := write(t, report.Audit(auditResult("")), report.FormatTable, report.Options{Top: 2})
	if !strings.Contains(got, "The first 2 of 5.") || strings.Contains(got, "at random") {
		t.Errorf("--top 2 gives\n%s", got)
	}
}
