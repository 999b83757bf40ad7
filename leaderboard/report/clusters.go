package report

import (
	"fmt"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

const (
	// A widening under this is lost in the noise of the resamples.
	minNotedWidening = 1.05
	// From this widening on, more votes on the same prompts or by the same voters narrow an interval little.
	minAdvisedWidening = 1.4
)

// clustersNote says what a board's intervals allow for, and how much wider that made them.
func clustersNote(board *leaderboard.Board) string {
	if len(board.Clusters) == 0 {
		return ""
	}
	note := "Intervals allow for " + clusterCounts(board.Clusters)
	if board.Widening < minNotedWidening {
		return note + ", which makes them hardly any wider."
	}
	note += fmt.Sprintf(", which makes them %.1f times as wide.", board.Widening)
	if board.Widening < minAdvisedWidening {
		return note
	}
	// A column adds about τ²/count to a rating's variance.
	scarcest := board.Clusters[0]
	for _, c := range board.Clusters {
		if c.Tau*c.Tau/float64(c.Count) > scarcest.Tau*scarcest.Tau/float64(scarcest.Count) {
			scarcest = c
		}
	}
	return note + " More " + clusterNoun(scarcest.Column) + " would help."
}

// clusterCounts returns words such as "13 prompts and 124 voters".
func clusterCounts(columns []leaderboard.Clusters) string {
	count := func(c leaderboard.Clusters) string { return message.Integer(c.Count) + " " + clusterNoun(c.Column) }
	return strings.Join(lists.Map(columns, count), " and ")
}

func clusterNoun(column string) string {
	switch {
	case column == votes.BallotCluster:
		return "ballots"
	case votes.IsPromptHeader(column):
		return "prompts"
	case votes.IsVoterHeader(column):
		return "voters"
	}
	return "values of " + message.Quote(column)
}

// fromNewClusters says what further votes must not share with those so far, if they are to count in full.
func fromNewClusters(clusters []leaderboard.Clusters) string {
	if len(clusters) == 0 {
		return ""
	}
	nouns := lists.Map(clusters, func(c leaderboard.Clusters) string { return clusterNoun(c.Column) })
	return ", from new " + strings.Join(nouns, " and ") + ","
}

// errorsNote says what the errors of a decision or an audit allow for.
func errorsNote(clusters []leaderboard.Clusters) string {
	if len(clusters) == 0 {
		return ""
	}
	return "Errors allow for " + clusterCounts(clusters) + "."
}
