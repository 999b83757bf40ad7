package report

import (
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

func (r ranking) facts() []view.Fact {
	var f facts
	m, overall := &r.Method, &r.Boards[0]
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
	f.add(m.AlignedToOverall && len(r.Boards) > 1, "Ratings",
		"That holds for the overall board, and the others are put on its scale.")

	f.add(m.Every != "", "Periods", "Each %s that has votes, in UTC, has a board from %s.", m.Every, votesBehind(m))
	f.add(m.Every != "", "Periods", "All are shifted to the scale of the overall board.")
	f.add(m.HalfLife > 0, "Periods", "On these, every model gets half a virtual win and half a virtual loss.")
	f.add(r.Changes != nil, "Changes", "Each model is tested for a step between periods, at the 5%% level, "+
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
	f.reading(&m.Reading, &r.Input)
	return f.withVersion(r.Version)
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
