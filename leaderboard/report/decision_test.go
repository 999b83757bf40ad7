package report_test

import (
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/report"
)

func decisionResult(tail string) *decide.Result {
	ash, beta := "ash"+tail, "beta"+tail
	return &decide.Result{
		Schema: decide.Schema, Method: decide.Method{Level: 0.95, Seed: 1, Draws: 2, Controls: []string{"length" + tail}},
		Input:   leaderboard.Input{Rows: 600, Used: 600, Votes: 600},
		Verdict: decide.Undecided, Leader: ash, SettledWithin: new(31.5),
		Rivals: []decide.Rival{
			{Model: beta, Gap: new(21.4), GapStdError: new(14.0), LogEvidence: new(0.82), MoreVotes: new(int64(1437))},
			{Model: "cedar" + tail, Gap: new(180.0), GapStdError: new(22.0), LogEvidence: new(30.0), Cleared: true},
		},
		Draws: []pairing.Pair{{A: beta, B: ash}, {A: ash, B: beta}}, Warnings: warnings("Two rows were skipped." + tail),
	}
}

func TestDecisionSentences(t *testing.T) {
	gate := func(verdict decide.Verdict, margin float64) func(*decide.Result) {
		return func(r *decide.Result) {
			r.Verdict, r.Rivals = verdict, r.Rivals[:1]
			r.Method.Candidate, r.Method.Baseline, r.Method.Margin = "ash", "beta", margin
		}
	}
	for want, change := range map[string]func(*decide.Result){
		`Undecided: "ash" leads, but the votes leave "beta" in contention.`:   func(*decide.Result) {},
		`within 32 points of the best. About 1,400 more votes against "beta"`: func(*decide.Result) {},
		`the evidence reaches 60,`:                              func(*decide.Result) {},
		`Settled: "ash" is the best.`:                           func(r *decide.Result) { r.Verdict = decide.Settled },
		`"ash" is the best, or within 50 points of it.`:         func(r *decide.Result) { r.Verdict, r.Method.Margin = decide.Settled, 50 },
		`decided far sooner with a margin`:                      func(r *decide.Result) { *r.Rivals[0].MoreVotes = 870_000 },
		`It is level with "beta"`:                               func(r *decide.Result) { r.Rivals[0].MoreVotes = nil },
		`It needs votes between "ash" and "new"`:                func(r *decide.Result) { r.Rivals[1] = decide.Rival{Model: "new"} },
		`there is no vote yet`:                                  func(r *decide.Result) { r.Leader, r.Rivals = "", []decide.Rival{{Model: "x"}, {Model: "y"}} },
		`Pass: "ash" is better than "beta".`:                    gate(decide.Pass, 0),
		`Pass: "ash" is within 40 points of "beta", or better.`: gate(decide.Pass, 40),
		`Fail: "ash" is worse than "beta".`:                     gate(decide.Fail, 0),
		`whether "ash" is better than "beta". It would pass now with a margin of 32 points. About 1,400`: gate(decide.Undecided, 0),
	} {
		result := decisionResult("")
		change(result)
		for _, format := range allFormats {
			text := write(t, report.Decision(result), format, report.Options{})
			if format == report.FormatTable && !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
				t.Errorf("%s is not in\n%s", want, text)
			}
		}
	}
}

// A loop that reads the draws must find none once it is decided, and not rows of another kind.
func TestDecisionAsCSV(t *testing.T) {
	result := decisionResult("")
	check := func(want string) {
		t.Helper()
		if got := write(t, report.Decision(result), report.FormatCSV, report.Options{}); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
	check("a,b,p\nbeta,ash,1\nash,beta,1\n")
	result.Draws = nil
	check("a,b,p\n")
	result.Method.Draws = 0
	check("verdict,leader,model,gap,gap_std_error,log_evidence,cleared,more_votes\n" +
		"undecided,ash,beta,21.4,14,0.82,0,1437\nundecided,ash,cedar,180,22,30,1,\n")
}

func TestPairsLeadWithAShortAnswer(t *testing.T) {
	weights := map[string]float64{}
	for _, name := range strings.Fields("a b c d e f g h i j k l m n o") {
		weights[name] = 1
	}
	for want, entrants := range map[string][]string{"Any pair will do": nil, `Show "new" most: it is in 36.4% of the pairs`: {"new"}} {
		sampler, err := pairing.New(nil, pairing.Options{Weights: weights, Add: entrants})
		if err != nil {
			t.Fatal(err)
		}
		result, err := sampler.Result(t.Context(), pairing.ResultOptions{})
		if err != nil {
			t.Fatal(err)
		}
		for _, format := range allFormats {
			text := write(t, report.Pairs(result), format, report.Options{})
			if format == report.FormatTable && (!strings.Contains(text, want) || strings.Count(text, "\n") > 12) {
				t.Errorf("the answer is not a short %s:\n%s", want, text)
			}
		}
	}
}
