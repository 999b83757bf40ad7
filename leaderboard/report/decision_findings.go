package report

import (
	"fmt"
	"math"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard/decide"
)

// manyMoreVotes is what a gap of about 15 points needs.
const manyMoreVotes = 10_000

// findings gives the verdict in one sentence, and then what an undecided one still lacks.
func (r decision) findings() []string {
	if r.Verdict != decide.Undecided || r.Leader == "" {
		return []string{r.answer()}
	}
	return []string{r.answer(), sentences(r.settledAlready(), r.stillNeeded())}
}

func (r decision) answer() string {
	leader, baseline := message.Quote(r.Leader), message.Quote(r.Method.Baseline)
	best, passes := "the best", "better than "+baseline
	if margin := r.Method.Margin; margin > 0 {
		best = "the best, or within " + pointsText(margin) + " of it"
		passes = "within " + pointsText(margin) + " of " + baseline + ", or better"
	}
	switch {
	case r.Verdict == decide.Settled:
		return fmt.Sprintf("Settled: %s is %s.", leader, best)
	case r.Verdict == decide.Pass:
		return fmt.Sprintf("Pass: %s is %s.", leader, passes)
	case r.Verdict == decide.Fail:
		return fmt.Sprintf("Fail: %s is worse than %s.", leader, baseline)
	case r.Verdict != decide.Undecided: // saved by a later version
		return "The verdict is " + message.Quote(string(r.Verdict)) + "."
	case r.Method.IsGate():
		return fmt.Sprintf("Undecided: the votes do not yet show whether %s is %s.", leader, passes)
	case r.Leader == "":
		return "Undecided: there is no vote yet."
	}
	return fmt.Sprintf("Undecided: %s leads, but the votes leave %s in contention.", leader, someModels(r.Contenders()))
}

func (r decision) settledAlready() string {
	if r.SettledWithin == nil {
		return ""
	}
	margin := pointsText(math.Ceil(*r.SettledWithin))
	if r.Method.IsGate() {
		return "It would pass now with a margin of " + margin + "."
	}
	return "It is already settled to be within " + margin + " of the best."
}

func (r decision) stillNeeded() string {
	var unmeasured, level []string
	var votes float64
	for _, rival := range r.Rivals {
		switch {
		case rival.Cleared:
		case rival.Gap == nil:
			unmeasured = append(unmeasured, rival.Model)
		case rival.MoreVotes == nil:
			level = append(level, rival.Model)
		default:
			votes += float64(*rival.MoreVotes)
		}
	}
	switch {
	case len(unmeasured) > 0:
		return fmt.Sprintf("It needs votes between %s and %s, which cannot be compared yet.",
			message.Quote(r.Leader), someModels(unmeasured))
	case len(level) > 0:
		return fmt.Sprintf("It is level with %s, and equal models are never decided without a margin.",
			someModels(level))
	}
	opponents := "the contenders"
	if contenders := r.Contenders(); len(contenders) == 1 {
		opponents = message.Quote(contenders[0])
	}
	needed := fmt.Sprintf("%s against %s%s would probably decide, if the estimates are right.",
		moreVotesText(votes), opponents, fromNewClusters(r.Clusters))
	if r.Method.Margin == 0 && votes > manyMoreVotes {
		needed += " Models that are nearly equal are decided far sooner with a margin."
	}
	return needed
}
