package votes

import (
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
)

// form is a way in which a table states the outcome.
type form int

const (
	byLabel  form = iota + 1 // one column holds a label, or the winner's name
	byName                   // one column holds the winner's name, or a label for a tie
	byLoser                  // the winner's name and the loser's
	byScore                  // A's share of the win
	byScores                 // the higher of two scores wins
	byCounts                 // a count for each outcome
	byOneHot                 // a flag for each outcome

	// The further forms; see [furtherRoles].
	byRanks    // the lower of two ranks wins
	byVerdicts // two labels, which make a tie if they differ
	byWinRate  // A's share of a count of votes
	byEntries  // a row for each model on a ballot. This and the rest hold ballots
	byRanking  // a ballot in one cell
	byColumns  // a ballot in a row, with a column for each model
	byNumbered // a ballot in a row, with numbered columns of models and of ranks or scores
)

// countsOutcomes reports whether a row stands for so many votes with each outcome.
func (f form) countsOutcomes() bool { return f == byCounts || f == byWinRate }

// The headers that are detected. Letter case, spaces and underscores do not matter.
var (
	sideHeaders = [][2]string{
		{"model_a", "model_b"}, {"left", "right"}, {"a", "b"}, {"model_1", "model_2"}, {"left_model", "right_model"},
		{"model_left", "model_right"}, {"generator_1", "generator_2"}, {"system_a", "system_b"}, {"item_a", "item_b"},
		{"player_a", "player_b"}, {"player_1", "player_2"}, {"team_a", "team_b"}, {"team_1", "team_2"},
		{"home_team", "away_team"}, {"home", "away"},
	}
	winnerHeaders = []string{"winner", "human_vote", "vote", "outcome", "result", "verdict"}
	// These have other uses too, and are taken only where nothing else states the outcome.
	vagueWinnerHeaders = []string{"label", "choice", "preference", "preferred", "judgment", "judgement"}
	scoreHeaders       = [][2]string{
		{"score_a", "score_b"}, {"a_score", "b_score"}, {"score_1", "score_2"}, {"left_score", "right_score"},
		{"score_left", "score_right"}, {"home_score", "away_score"},
	}
	tieFlagHeaders = []string{"tie", "draw", "is_tie", "is_draw", "tied"}
	countHeaders   = []string{"count", "counts", "vote_count", "n_votes", "num_votes"}
	// These hold counts as R, polars, pandas and DuckDB name them, but as often something else.
	vagueCountHeaders = []string{
		"n", "votes", "freq", "frequency", "len", "size", "0", "count_star()", "count(*)", "count(1)",
	}
	weightHeaders = []string{"weight", "sample_weight"}

	// For each outcome in turn.
	countsHeaders = [4][]string{
		{"wins_a"}, {"wins_b"}, {"ties", "tie", "draws", "n_ties"},
		{"both_bad", "tie_bothbad", "tie (bothbad)", "n_both_bad"},
	}
	oneHotHeaders = [4][]string{
		{"winner_model_a", "winner_a"},
		{"winner_model_b", "winner_b"},
		{"winner_tie"},
		{"winner_both_bad", "winner_tie_bothbad", "winner_tie (bothbad)"},
	}
	countsRoles = [4]string{"wins_a", "wins_b", "ties", "both_bad"}
)

// outcomeForms returns the forms that the user's roles ask for.
func (r Roles) outcomeForms() []form {
	var forms []form
	for f, roles := range [...][]string{
		byLabel: {"winner"}, byName: {"winner_name"}, byLoser: {"loser"},
		byScore: {"score"}, byScores: {"score_a", "score_b"}, byCounts: countsRoles[:],
	} {
		if slices.ContainsFunc(roles, func(role string) bool { return r.Column(role) != "" }) {
			forms = append(forms, form(f))
		}
	}
	if len(forms) == 2 && forms[1] == byLoser {
		return forms[1:] // the other names the winner
	}
	return forms
}

func (r Roles) checkOutcome() error {
	switch forms := r.outcomeForms(); {
	case len(forms) > 1:
		return usage.Errorf("--columns states the outcome in two ways; " +
			"give one of winner, winner_name, winner with loser, score, score_a with score_b, or wins_a with wins_b")
	case len(forms) == 1 && forms[0] == byLoser && r.Column("a")+r.Column("b") != "":
		return usage.Errorf("--columns: with loser, the winner and the loser are the two sides; leave out a and b")
	case len(forms) == 1 && forms[0] == byCounts && r.Column("count") != "":
		return usage.Errorf("--columns: wins_a and wins_b are counts already; leave out count")
	}
	return nil
}

// IsHeader reports whether names, under the user's roles, include the two sides of a vote.
func (r Roles) IsHeader(names []string) bool {
	table := &rows.Table{Columns: names}
	named := func(role, fallback string) bool {
		if column := r.Column(role); column != "" {
			return table.Has(column)
		}
		return table.Has(fallback)
	}
	hasSides := slices.ContainsFunc(sideHeaders, func(pair [2]string) bool {
		return named("a", pair[0]) && named("b", pair[1])
	})
	hasWinner := named("winner", "winner") || named("winner_name", "")
	return hasSides || hasWinner && named("loser", "loser") || IsCountsFile(names)
}

// Sides returns the columns that name the two models, or empty names if the table has none.
func (r Roles) Sides(table *rows.Table) (a, b string, err error) {
	return r.pair(table, "a", "b", sideHeaders)
}

// Winner returns the column of outcome labels, or "" if the table has none.
func (r Roles) Winner(table *rows.Table) (string, error) {
	column, err := r.single(table, "winner", winnerHeaders)
	if column == "" && err == nil {
		return r.single(table, "winner", vagueWinnerHeaders)
	}
	return column, err
}

// detectForm picks the form in which a table states the outcome.
func (r Roles) detectForm(table *rows.Table, hasSides bool) (form, error) {
	if asked := r.outcomeForms(); len(asked) > 0 {
		if asked[0] <= byName && !hasSides && table.Has("loser") {
			return byLoser, nil
		}
		return asked[0], nil
	}
	has := func(headers ...string) bool {
		return slices.ContainsFunc(headers, func(header string) bool { return table.Has(header) && !r.takes(header) })
	}
	labels := has(winnerHeaders...)
	counts := has(countsHeaders[0]...) && has(countsHeaders[1]...)
	scores := slices.ContainsFunc(scoreHeaders, func(pair [2]string) bool { return has(pair[0]) && has(pair[1]) })
	switch {
	case !hasSides && has("winner") && has("loser"):
		return byLoser, nil
	case counts && (labels || scores), !labels && scores && has("score"):
		return 0, fmt.Errorf("%s states the outcome in two ways; "+
			"choose one with --columns, as winner=NAME, score=NAME, "+
			"score_a=NAME,score_b=NAME or wins_a=NAME,wins_b=NAME",
			message.Printable(table.Name))
	case labels:
		return byLabel, nil
	case counts:
		return byCounts, nil
	case has(oneHotHeaders[0]...) && has(oneHotHeaders[1]...):
		return byOneHot, nil
	case has("winner_name"):
		return byName, nil
	case has(vagueWinnerHeaders...) && (scores || has("score")):
		return 0, fmt.Errorf("%s has both scores and a column that could be the winner; "+
			"choose with --columns, as winner=NAME, score=NAME or score_a=NAME,score_b=NAME",
			message.Printable(table.Name))
	case scores:
		return byScores, nil
	case has("score"):
		return byScore, nil
	}
	return byLabel, nil
}
