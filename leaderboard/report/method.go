package report

import (
	"fmt"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/winrate"
)

// facts puts a method into words.
type facts []view.Fact

// add says something under a name if it applies. Sentences under one name are joined.
func (f *facts) add(applies bool, name, format string, args ...any) {
	if !applies {
		return
	}
	sentence := fmt.Sprintf(format, args...)
	if last := len(*f) - 1; last >= 0 && (*f)[last].Name == name {
		(*f)[last].Text += " " + sentence
	} else {
		*f = append(*f, view.Fact{Name: name, Text: sentence})
	}
}

func leaderboardFacts(m *leaderboard.Method, input *leaderboard.Input) []view.Fact {
	var f facts
	elo, resampled := m.Name == leaderboard.OnlineElo, m.Intervals == leaderboard.IntervalsBootstrap
	f.add(!elo, "Ratings", "A Bradley–Terry model, fitted to all votes at once, so their order does not matter.")
	f.add(elo, "Ratings", "Online Elo with K = %g, updated vote by vote, so their order matters.", m.K)
	median := resampled && (m.RankBy == leaderboard.RankByMedian || m.RankBy == leaderboard.RankByPlainMedian)
	f.add(median && !m.Steady, "Ratings", "Each is the median over the resamples.")
	f.add(median && m.Steady, "Ratings",
		"Each is the median over the resamples, with the noise of the draws taken out.")
	f.add(m.Anchor == nil && !m.Aligned, "Ratings", "They centre on 1000.")
	f.add(m.Aligned, "Ratings", "They are shifted to the scale of an earlier result.")
	if m.Anchor != nil {
		f.add(true, "Ratings", "They are shifted so that %s has %g.", message.Quote(m.Anchor.Model), m.Anchor.Rating)
	}
	f.add(m.AlignedToOverall, "Ratings", "That holds for the overall board, and the others are put on its scale.")

	f.add(m.Every != "", "Periods", "Each %s that has votes, in UTC, has a board from %s.", m.Every, memory(m))
	f.add(m.Every != "", "Periods", "All are shifted to the scale of the overall board.")
	f.add(m.HalfLife > 0, "Periods", "On these, every model gets half a virtual win and half a virtual loss.")
	f.add(m.Pool, "Pooled slices", "The slices of a dimension are fitted together, so a thin one leans on the rest. "+
		"They share the overall board's scale, and have normal intervals in place of resampled ones.")
	f.add(len(m.Aspects) > 0, "Aspects", "Further outcomes have boards of their own: %s.", message.List(m.Aspects))

	f.add(m.Ties == leaderboard.TiesHalf, "Ties", "A tie is half a win for each side.")
	f.add(m.Ties == leaderboard.TiesDrop, "Ties", "Ties are counted, but left out of the fit.")
	f.add(m.Ties == leaderboard.TiesDavidson, "Ties", "A tie is a third outcome, in Davidson's model.")
	f.add(m.Ties == leaderboard.TiesRaoKupper, "Ties", "A tie is a third outcome, in Rao and Kupper's model.")
	f.add(m.BothBad != leaderboard.BothBadDrop, "Ties", "A vote that both answers are bad is a tie.")
	f.add(m.BothBad == leaderboard.BothBadDrop, "Ties", "A vote that both answers are bad is left out of the fit.")

	switch m.Intervals {
	case leaderboard.IntervalsBootstrap, leaderboard.IntervalsNone, "":
		f.resampling(m.Resamples, m.Level, m.Seed, "votes", "")
	case leaderboard.IntervalsSandwich:
		f.add(true, "Intervals", "%s intervals from robust (sandwich) standard errors.", levelText(m.Level))
	default: // saved by a later version
		f.add(true, "Intervals", "They come from the method %s.", message.Quote(string(m.Intervals)))
	}
	f.add(m.Cluster != "" && m.Intervals != leaderboard.IntervalsNone, "Intervals",
		"They allow for votes that share a value of %s.", message.List(strings.Split(m.Cluster, ",")))
	f.add(m.Intervals != leaderboard.IntervalsNone, "Intervals",
		"A model's spread runs from the best to the worst rank that they allow.")

	f.add(!elo && m.Prior == leaderboard.AutoPrior, "Thin data",
		"Where a model has few wins or few losses, all get half a virtual win and half a virtual loss, "+
			"and a warning says so.")
	f.add(m.Prior > 0, "Thin data", "Every model gets virtual wins and losses of weight %s.", m.Prior)
	f.add(m.MinVotes > 0, "Thin data", "A model needs %s to be listed.", message.Count(m.MinVotes, "vote"))

	f.add(len(m.Controls) > 0, "Adjustments", "Ratings allow for %s.", message.List(m.Controls))
	f.add(m.Standardize, "Adjustments", "Each control is divided by its root mean square.")
	f.add(m.PositionBias, "Adjustments", "Ratings allow for an advantage of side A.")
	f.add(m.BalancePairs, "Adjustments", "Votes are weighted so that often-shown pairs do not dominate.")
	f.add(m.Cap > 0, "Adjustments", "No voter counts for more than %s on a board.", message.Count(m.Cap, "vote"))
	f.add(m.Weighted, "Adjustments", "Votes carry their own weights.")
	f.add(m.Hidden > 0, "Adjustments", "Fitted but not shown: %s.", message.Count(m.Hidden, "model"))
	f.only(m.Only)
	f.reading(&m.Reading, input)
	return f
}

func winRateFacts(m *winrate.Method, input *leaderboard.Input) []view.Fact {
	var f facts
	f.add(true, "Win rates", "Each model is scored against the baseline alone, so adding one moves no other.")
	f.add(true, "Win rates", "A strong verdict weighs %g times a plain one.", m.StrongWeight)
	f.add(m.KeepJudge, "Win rates", "A model that is also the judge is kept.")
	f.resampling(m.Resamples, m.Level, m.Seed, "votes", m.Cluster)
	f.only(m.Only)
	f.reading(&m.Reading, input)
	return f
}

func agreementFacts(m *agreement.Method, input *leaderboard.Input) []view.Fact {
	var f facts
	f.add(len(m.On) > 0, "Items", "Rows are matched on %s.", message.List(m.On))
	f.add(len(m.Label) > 0, "Labels", "They come from %s.", message.List(m.Label))
	f.add(m.BothBad == agreement.BothBadTie, "Labels", "A vote that both answers are bad is a tie.")
	f.add(m.BothBad == agreement.BothBadKeep, "Labels", "A vote that both answers are bad is a label of its own.")
	f.add(m.BothBad == agreement.BothBadDrop, "Labels", "An item is left out if either side finds both answers bad.")
	f.add(m.DropTies, "Labels", "An item is left out if either side calls a tie.")
	f.add(m.Invalid == agreement.InvalidWrong, "Labels", "An answer that is no label counts as wrong.")
	f.add(m.Invalid == agreement.InvalidDrop, "Labels", "An answer that is no label is left out.")
	f.resampling(m.Resamples, m.Level, m.Seed, "items", m.Cluster)
	f.reading(&m.Reading, input)
	return f
}

func pairingFacts(m *pairing.Method, input *leaderboard.Input) []view.Fact {
	var f facts
	f.add(m.Strategy == pairing.StrategyWeights, "Strategy",
		"A pair's chance follows the product of its models' weights.")
	f.add(m.Strategy == pairing.StrategyAdaptive, "Strategy",
		"Pairs whose votes would narrow the intervals most are likelier.")
	f.add(m.Established > 0, "Strategy", "A newcomer weighs %g, which fades to 1 by %s.",
		m.NewcomerWeight, message.Count(m.Established, "vote"))
	f.add(true, "Strategy", "Draws use seed %d.", m.Seed)
	f.reading(&m.Reading, input)
	return f
}

func (f *facts) resampling(resamples int, level float64, seed int64, units, cluster string) {
	if resamples == 0 {
		f.add(true, "Intervals", "None were asked for.")
		return
	}
	f.add(true, "Intervals", "%s intervals from %s of the %s, with seed %d.",
		levelText(level), message.Count(resamples, "bootstrap resample"), units, seed)
	f.add(cluster != "", "Intervals", "Those that share %s are drawn together.", message.Quote(cluster))
}

func (f *facts) reading(r *leaderboard.Reading, input *leaderboard.Input) {
	if input != nil {
		f.add(true, "Input", "%s read.", message.Count(input.Rows, "row"))
		f.add(input.Filtered > 0, "Input", "%s filtered out on request.", message.Integer(input.Filtered))
		f.add(input.Skipped > 0, "Input", "%s skipped as unusable.", message.Integer(input.Skipped))
	}
	list := func(name string, items []string) { f.add(len(items) > 0, name, "%s", strings.Join(items, "; ")) }
	list("Columns", r.Columns)
	list("Outcome labels", r.Labels)
	f.add(len(r.ScoreRange) > 0, "Score range", "%g", r.ScoreRange)
	list("Rows kept where", r.Where)
	list("Sides matched on", r.Match)
	list("Excluded", r.Exclude)
	f.add(r.Banned > 0, "Banned", "Any votes of %s are left out.", message.Count(r.Banned, "voter"))
	list("Renamed", r.Rename)
	f.add(r.Unique != "", "Counted once by", "%s", r.Unique)
	f.add(r.Time != "", "Time from", "%s", r.Time)
	f.add(r.JoinOn != "", "Joined on", "%s", r.JoinOn)
}
