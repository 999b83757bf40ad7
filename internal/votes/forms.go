package votes

import (
	"slices"

	"github.com/btrank/btrank/internal/lists"
)

// form is a way in which a table states outcomes.
type form int

const (
	byLabel     form = iota + 1 // one column holds a label, or the winner's name
	byName                      // one column holds the winner's name, or a label for a tie
	byLoser                     // the winner's name and the loser's
	byScore                     // A's share of the win
	byScores                    // the higher of two scores wins
	byRanks                     // the lower of two ranks wins
	byOneHot                    // a flag for each outcome
	byVerdicts                  // two labels, which make a tie if they differ
	byCounts                    // a count for each outcome
	byWinRate                   // A's share of a count of votes
	byMatrix                    // each row's wins over each column; it is known by its cells, not its header
	byJudgments                 // a list of two games between a model and a baseline
	byEntries                   // a row for each model on a ballot. This and the rest hold ballots
	byRanking                   // a ballot in one cell
	byColumns                   // a ballot in a row, with a column for each model
	byNumbered                  // a ballot in a row, with numbered columns of models and of ranks or scores
)

// countsOutcomes reports whether a row stands for so many votes with each outcome.
func (f form) countsOutcomes() bool { return f == byCounts || f == byWinRate || f == byMatrix }

// formSpec is a form with the columns that it has.
type formSpec struct {
	form     form
	reads    []slot   // all are needed
	explains []slot   // may stand beside those, unread, and are then no second way to read the table
	optional []string // further roles that it reads if they are there
}

// forms is the table of layouts. An error about columns offers them in this order.
var forms = []formSpec{
	{form: byLabel, reads: []slot{sidesSlot, winnerSlot}, explains: besideWinner},
	{form: byLoser, reads: []slot{wonSlot, loserSlot}, explains: []slot{chosenSlot}},
	{form: byEntries, reads: []slot{ballotSlot, modelSlot, scoreSlot}, optional: []string{directionRole}},
	{form: byEntries, reads: []slot{ballotSlot, modelSlot, oneSlot("the score", "lower")}},
	{form: byEntries, reads: []slot{ballotSlot, modelSlot, rankSlot}},
	{form: byEntries, reads: []slot{ballotSlot, modelSlot, oneSlot("the score", "higher")}},
	{form: byScores, reads: []slot{sidesSlot, scoresSlot}, explains: besideAny, optional: []string{directionRole}},
	{form: byCounts, reads: []slot{sidesSlot, winsSlot}, explains: besideWinner, optional: countsRoles[2:]},
	{form: byScore, reads: []slot{sidesSlot, scoreSlot}, explains: besideAny},
	{form: byRanks, reads: []slot{sidesSlot, ranksSlot}},
	{form: byWinRate, reads: []slot{sidesSlot, winRateSlot}},
	{form: byOneHot, reads: []slot{sidesSlot, oneHotSlot}, explains: besideOneHot},
	{form: byName, reads: []slot{sidesSlot, winnerNameSlot}, explains: besideName},
	{form: byLabel, reads: []slot{sidesSlot, vagueWinnerSlot}, explains: besideAny},
	{form: byVerdicts, reads: []slot{sidesSlot, winnerSlot, secondWinnerSlot}},
	{form: byVerdicts, reads: []slot{sidesSlot, firstWinnerSlot, secondWinnerSlot}},
	{form: byVerdicts, reads: []slot{sidesSlot, winnerSlot, swappedWinnerSlot}},
	{form: byVerdicts, reads: []slot{sidesSlot, vagueWinnerSlot, swappedWinnerSlot}},
	{form: byVerdicts, reads: []slot{sidesSlot, firstWinnerSlot, swappedWinnerSlot}},
	{form: byScore, reads: []slot{sidesSlot, shareSlot}},
	{
		form: byJudgments, reads: []slot{judgedSlot, gamesSlot}, explains: []slot{ballotSlot, scoreSlot},
		optional: []string{"baseline"},
	},
	{form: byLoser, reads: []slot{winnerNameSlot, loserSlot}},
	{form: byLoser, reads: []slot{chosenSlot}},
	{form: byRanking, reads: []slot{rankingSlot}},
	{form: byColumns, reads: []slot{listSlot("scores")}, optional: []string{directionRole}},
	{form: byColumns, reads: []slot{listSlot("ranks")}},
	{form: byColumns, reads: []slot{listSlot("lower")}},
	{form: byColumns, reads: []slot{listSlot("higher")}},
	{form: byNumbered, reads: []slot{numberedSlot("score")}, optional: []string{directionRole}},
	{form: byNumbered, reads: []slot{numberedSlot("rank")}},
	{form: byNumbered, reads: []slot{numberedSlot("lower")}},
	{form: byNumbered, reads: []slot{numberedSlot("higher")}},
}

// A stated outcome explains the columns that it may have been worked out from, or that say it again.
var (
	besideAny    = []slot{ranksSlot, winRateSlot, firstWinnerSlot, secondWinnerSlot, loserSlot, chosenSlot}
	besideName   = slices.Concat(besideAny, []slot{scoresSlot, scoreSlot, vagueWinnerSlot})
	besideOneHot = slices.Concat(besideName, []slot{winnerNameSlot})
	besideWinner = slices.Concat(besideOneHot, []slot{oneHotSlot})
)

// The usual headers of each slot. Letter case, spaces, hyphens and underscores do not matter.
var (
	sidesSlot = pairSlot("the two models", "a", "b", [][]string{
		{"model_a", "model_b"}, {"left", "right"}, {"a", "b"}, {"model_1", "model_2"}, {"left_model", "right_model"},
		{"model_left", "model_right"}, {"generator_1", "generator_2"}, {"system_a", "system_b"}, {"item_a", "item_b"},
		{"player_a", "player_b"}, {"player_1", "player_2"}, {"team_a", "team_b"}, {"team_1", "team_2"},
		{"home_team", "away_team"}, {"home", "away"},
	})
	scoresSlot = pairSlot("the scores", "score_a", "score_b", [][]string{
		{"score_a", "score_b"}, {"a_score", "b_score"}, {"score_1", "score_2"}, {"left_score", "right_score"},
		{"score_left", "score_right"}, {"home_score", "away_score"},
	})
	ranksSlot = pairSlot("the ranks", "rank_a", "rank_b", [][]string{
		{"rank_a", "rank_b"}, {"a_rank", "b_rank"}, {"rank_1", "rank_2"}, {"left_rank", "right_rank"},
		{"rank_left", "rank_right"},
	})
	winsSlot   = pairSlot("the wins", "wins_a", "wins_b", [][]string{{"wins_a", "wins_b"}})
	oneHotSlot = pairSlot("the outcome", "wins_a", "wins_b", [][]string{
		{"winner_model_a", "winner_model_b"}, {"winner_a", "winner_b"},
	})

	winnerSlot      = oneSlot("the outcome", "winner", winnerHeaders...)
	vagueWinnerSlot = oneSlot("the outcome", "winner",
		"label", "choice", "preference", "preferred", "judgment", "judgement")
	winnerNameSlot    = oneSlot("the winner", "winner_name", "winner_name")
	firstWinnerSlot   = oneSlot("the first verdict", "winner", "g1_winner")
	secondWinnerSlot  = oneSlot("the second verdict", "second_winner", "g2_winner")
	swappedWinnerSlot = oneSlot("the second verdict", "swapped_winner")
	shareSlot         = oneSlot("the score", "score", ShareColumn).notBeside(
		winnerSlot, vagueWinnerSlot, winnerNameSlot, winsSlot, scoresSlot, scoreSlot, winRateSlot)
	judgedSlot  = oneSlot("the model", "model", "model")
	gamesSlot   = slot{what: "the games", roles: []string{"games"}, find: findGames}
	winRateSlot = oneSlot("the win rate", "win_rate", "win_rate", "win_rate_a")
	wonSlot     = oneSlot("the winner", "winner", "winner")
	loserSlot   = oneSlot("the loser", "loser", "loser")
	chosenSlot  = slot{what: "the winner and the loser", roles: []string{"winner", "loser"}, find: findChosen}

	ballotSlot = slot{what: "the task or ballot", roles: []string{"ballot"}, find: findBallot}
	scoreSlot  = oneSlot("the score", "score", "score")
	rankSlot   = oneSlot("the rank", "rank", "rank")
	// Beside two sides, a model is the judge. Beside any models, a ranking such as A>B is one of labels.
	modelSlot   = slot{what: "the model", roles: []string{"model"}, find: findModel}.notBeside(sidesSlot)
	rankingSlot = oneSlot("the ranking", "ranking", "ranking").notBeside(sidesSlot, oneSlot("", "", "model", "models"))
)

var (
	winnerHeaders  = []string{"winner", "human_vote", "vote", "outcome", "result", "verdict"}
	tieFlagHeaders = []string{"tie", "draw", "is_tie", "is_draw", "tied"}
	weightHeaders  = []string{"weight", "sample_weight"}
	countHeaders   = []string{"count", "counts", "vote_count", "n_votes", "num_votes"}
	// These hold counts as R, polars, pandas and DuckDB name them, but as often something else.
	vagueCountHeaders = []string{
		"n", "votes", "freq", "frequency", "len", "size", "0", "count_star()", "count(*)", "count(1)",
		"total", "total_votes", "cnt", "battles", "n_battles", "num_battles", "n_games", "num_games", "n_matches",
		"num_matches", "n_comparisons", "num_comparisons",
	}

	// A ballot is the combination of all of these that a table has. Tasks stand from the narrowest to the widest.
	taskHeaders = []string{
		"example_id", "doc_id", "instance_id", "prompt_id", "question_id", "prompt",
		"task_id", "task_name", "task", "scenario", "dataset", "benchmark",
	}
	repeatHeaders = []string{"fold", "seed", "turn"}
	// The first of these groups that a table has names the models of a ballot.
	modelHeaders = [][]string{{"model"}, {"method", "system"}, {"model_name"}, {"framework"}}

	countsRoles          = []string{"wins_a", "wins_b", "ties", "both_bad"}
	tiesHeaders          = []string{"ties", "tie", "draws", "n_ties"}
	bothBadHeaders       = []string{"both_bad", "tie_bothbad", "tie (bothbad)", "n_both_bad"}
	oneHotTieHeaders     = []string{"winner_tie"}
	oneHotBothBadHeaders = []string{"winner_both_bad", "winner_tie_bothbad", "winner_tie (bothbad)"}
)

// has reports whether the form has a column for a role.
func (f formSpec) has(role string) bool {
	inSlot := func(s slot) bool { return slices.Contains(s.roles, role) }
	return slices.ContainsFunc(f.reads, inSlot) || slices.Contains(f.optional, role)
}

// formsWith returns the forms that have all the roles.
func formsWith(roles ...string) []formSpec {
	return lists.Filter(forms, func(f formSpec) bool {
		return !slices.ContainsFunc(roles, func(role string) bool { return !f.has(role) })
	})
}
