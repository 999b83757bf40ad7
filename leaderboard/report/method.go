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

// facts puts a method into words: lines for the page, which read on as a paragraph for a paper.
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

// list gives items under a name that they complete, if there are any.
func (f *facts) list(name string, items ...string) {
	if text := strings.Join(items, "; "); text != "" {
		*f = append(*f, view.Fact{Name: name, Text: text, Listed: true})
	}
}

func leaderboardFacts(result *leaderboard.Result) []view.Fact {
	var f facts
	m, overall := &result.Method, &result.Boards[0]
	votes := message.Count(overall.Votes, "vote")
	elo, resampled := m.Name == leaderboard.OnlineElo, m.Intervals == leaderboard.IntervalsBootstrap
	f.add(!elo, "Ratings", "Ratings come from a Bradley–Terry model, fitted to %s by maximum likelihood.", votes)
	f.add(elo, "Ratings", "Ratings come from online Elo with K = %g, updated on %s in turn, so their order matters.",
		m.K, votes)
	f.add(true, "Ratings", "The overall board lists %s, and 400 points are odds of 10 to 1.",
		message.Count(len(overall.Entries), "model"))
	median := resampled && (m.RankBy == leaderboard.RankByMedian || m.RankBy == leaderboard.RankByPlainMedian)
	f.add(median && !m.Steady, "Ratings", "Each rating is the median over the resamples.")
	f.add(median && m.Steady, "Ratings",
		"Each rating is the median over the resamples, with the noise of the draws taken out.")
	f.add(m.Anchor == nil && !m.Aligned && m.Frozen == 0, "Ratings", "Ratings centre on 1000.")
	f.add(m.Frozen > 0, "Ratings", "Only the newcomers are fitted, while %s keep an earlier rating. "+
		"A newcomer's interval includes any error of those ratings.", message.Count(m.Frozen, "model"))
	f.add(m.Aligned, "Ratings", "Ratings are shifted to the scale of an earlier result.")
	if m.Anchor != nil {
		f.add(true, "Ratings", "Ratings are shifted so that %s has %g.", message.Quote(m.Anchor.Model), m.Anchor.Rating)
	}
	f.add(m.AlignedToOverall && len(result.Boards) > 1, "Ratings",
		"That holds for the overall board, and the others are put on its scale.")

	f.add(m.Every != "", "Periods", "Each %s that has votes, in UTC, has a board from %s.", m.Every, memory(m))
	f.add(m.Every != "", "Periods", "All are shifted to the scale of the overall board.")
	f.add(m.HalfLife > 0, "Periods", "On these, every model gets half a virtual win and half a virtual loss.")
	f.add(result.Changes != nil, "Changes", "Each model is tested for a step between periods, at the 5%% level, "+
		"with Bonferroni's correction for the models and the periods.")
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
		f.add(true, "Intervals", "The %s intervals come from robust (sandwich) standard errors.", levelText(m.Level))
	default: // saved by a later version
		f.add(true, "Intervals", "Intervals come from the method %s.", message.Quote(string(m.Intervals)))
	}
	if m.Intervals != leaderboard.IntervalsNone {
		f.dependence(m.Cluster, overall)
		f.add(true, "Intervals", "A model's spread runs from the best to the worst rank that they allow.")
	}

	f.add(!elo && m.Prior == leaderboard.AutoPrior, "Thin data",
		"On a board where some model has few wins or few losses, all get half a virtual win and half a virtual loss.")
	f.add(!elo && m.Prior == leaderboard.AutoPrior && overall.Prior == 0, "Thin data", "The overall board needed none.")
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
	f.reading(&m.Reading, &result.Input)
	return f
}

// dependence says which votes a board's intervals do not take to be independent.
func (f *facts) dependence(columns string, board *leaderboard.Board) {
	switch {
	case len(board.Clusters) > 0:
		f.add(true, "Intervals", "They allow for dependence among the votes within each of %s.",
			clusterCounts(board.Clusters))
		f.add(board.Widening > 0, "Intervals",
			"On the overall board, that widens them by a median factor of %.2f.", board.Widening)
	case columns != "":
		f.add(true, "Intervals", "They allow for votes that share a value of %s.",
			message.List(strings.Split(columns, ",")))
	default:
		f.add(true, "Intervals", "They take the votes to be independent.")
	}
}

func winRateFacts(result *winrate.Result) []view.Fact {
	var f facts
	m, input := &result.Method, &result.Input
	for _, board := range result.Boards {
		f.add(board.Dimension == leaderboard.DimensionOverall, "Win rates", "Win rates against %s rest on %s.",
			message.Quote(board.Baseline), message.Count(board.Votes, "vote"))
	}
	f.add(true, "Win rates", "A tie is half a win.")
	controlled := len(m.Controls) > 0
	f.add(!controlled, "Win rates", "Each model is scored against the baseline alone, so adding one moves no other.")
	f.add(controlled, "Win rates", "One Bradley–Terry model is fitted to all the votes, and a controlled rate is "+
		"its chance of winning where the two answers are alike in %s.", message.List(m.Controls))
	f.add(m.Hidden > 0, "Win rates", "Measured but not shown: %s.", message.Count(m.Hidden, "model"))
	f.add(true, "Win rates", "A strong verdict weighs %g times a plain one.", m.StrongWeight)
	f.add(m.KeepJudge, "Win rates", "A model that is also the judge is kept.")
	if controlled {
		f.resampling(m.Resamples, m.Level, m.Seed, "votes", "")
		f.add(m.Resamples > 0 && m.Cluster != "", "Intervals",
			"They allow for dependence among the votes that share %s.", message.Quote(m.Cluster))
	} else {
		f.resampling(m.Resamples, m.Level, m.Seed, "votes", m.Cluster)
	}
	f.only(m.Only)
	f.reading(&m.Reading, input)
	return f
}

func agreementFacts(m *agreement.Method, input *leaderboard.Input) []view.Fact {
	var f facts
	f.add(len(m.On) > 0, "Items", "Rows are matched on %s.", message.List(m.On))
	f.add(len(m.Label) > 0, "Labels", "Labels come from %s.", message.List(m.Label))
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
	f.add(true, "Strategy", "Draws use seed %d.", max(m.Seed, 0))
	f.reading(&m.Reading, input)
	return f
}

func (f *facts) resampling(resamples int, level float64, seed int64, units, cluster string) {
	if resamples == 0 {
		f.add(true, "Intervals", "There are no intervals.")
		return
	}
	f.add(true, "Intervals", "The %s intervals come from %s of the %s, with seed %d.",
		levelText(level), message.Count(resamples, "bootstrap resample"), units, max(seed, 0))
	f.add(cluster != "", "Intervals", "Those that share %s are drawn together.", message.Quote(cluster))
}

func (f *facts) reading(r *leaderboard.Reading, input *leaderboard.Input) {
	if input != nil {
		f.add(true, "Input", "The input had %s.", message.Count(input.Rows, "row"))
		f.add(input.Filtered > 0, "Input", "Filters left out %s.", message.Integer(input.Filtered))
		f.add(input.Skipped > 0, "Input", "Of all rows, %s could not be used.", message.Integer(input.Skipped))
	}
	f.list("Columns", r.Columns...)
	f.list("Outcome labels", r.Labels...)
	f.add(len(r.ScoreRange) > 0, "Score range", "Scores span %g.", r.ScoreRange)
	f.add(r.StrongWeight != 0, "Strong verdicts", "A strong verdict weighs %g times a plain one.", r.StrongWeight)
	f.list("Rows from the list", r.Records)
	f.list("Order of dates", r.Dates)
	f.list("Rows kept where", r.Where...)
	f.list("Sides matched on", r.Match...)
	f.list("Excluded", r.Exclude...)
	f.add(r.Excluded > 0, "Excluded", "The options exclude %s.", message.Count(r.Excluded, "model"))
	f.add(r.Banned > 0, "Banned", "Any votes of %s are left out.", message.Count(r.Banned, "voter"))
	f.list("Renamed", r.Rename.List()...)
	f.add(r.Renamed > 0, "Renamed", "The options rename %s.", message.Count(r.Renamed, "model"))
	f.list("Counted once by", r.Unique)
	f.list("Time from", r.Time)
	f.list("Joined on", r.JoinOn)
}
