package votes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/text"
	"github.com/btrank/btrank/internal/usage"
)

var voteRoles = []string{
	"a", "b", "winner", "winner_name", "loser", "score", "score_a", "score_b",
	"count", "weight", "wins_a", "wins_b", "ties", "both_bad",
}

// form is a way in which a table states the outcome.
type form int

const (
	byLabel  form = iota // one column holds a label, or the winner's name
	byName               // one column holds the winner's name, or a label for a tie
	byLoser              // the winner's name and the loser's
	byScore              // A's share of the win
	byScores             // the higher of two scores wins
	byCounts             // a count for each outcome
	byOneHot             // a flag for each outcome
)

// The headers that are detected. Letter case, spaces and underscores do not matter.
var (
	sideHeaders = [][2]string{
		{"model_a", "model_b"}, {"left", "right"}, {"a", "b"}, {"model_1", "model_2"}, {"left_model", "right_model"},
		{"model_left", "model_right"}, {"system_a", "system_b"}, {"item_a", "item_b"}, {"player_a", "player_b"},
		{"player_1", "player_2"}, {"team_a", "team_b"}, {"team_1", "team_2"}, {"home_team", "away_team"}, {"home", "away"},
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
	vagueCountHeaders = []string{"n", "votes", "freq", "frequency", "len", "size", "count_star()", "count(*)", "count(1)"}
	weightHeaders     = []string{"weight", "sample_weight"}

	// For each outcome in turn.
	countsHeaders = [4][]string{{"wins_a"}, {"wins_b"}, {"ties", "tie", "draws", "n_ties"}, {"both_bad", "tie_bothbad", "tie (bothbad)", "n_both_bad"}}
	oneHotHeaders = [4][]string{
		{"winner_model_a", "winner_a"},
		{"winner_model_b", "winner_b"},
		{"winner_tie"},
		{"winner_both_bad", "winner_tie_bothbad", "winner_tie (bothbad)"},
	}
	countsRoles = [4]string{"wins_a", "wins_b", "ties", "both_bad"}
)

// ShareColumn is where a counts file keeps A's share of a fractional win.
const ShareColumn = "share_a"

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
		return usage.Errorf("--columns states the outcome in two ways; give one of winner, winner_name, winner with loser, score, score_a with score_b, or wins_a with wins_b")
	case len(forms) == 1 && forms[0] == byLoser && r.Column("a")+r.Column("b") != "":
		return usage.Errorf("--columns: with loser, the winner and the loser are the two sides; leave out a and b")
	case len(forms) == 1 && forms[0] == byCounts && r.Column("count") != "":
		return usage.Errorf("--columns: wins_a and wins_b are counts already; leave out count")
	}
	return nil
}

// IsCountsFile reports whether a header is that of a counts file, whose columns need no explaining.
func IsCountsFile(header []string) bool {
	return slices.Contains(header, "count") && slices.Equal(header[:min(len(header), 3)], []string{"model_a", "model_b", "winner"})
}

// Reserved reports whether a column of that name in a counts file would be taken for part of the vote.
func Reserved(name string) bool {
	own := []string{"model_a", "model_b", "wins_a", "left", "a", "home", ShareColumn}
	return len(rows.Matches(slices.Concat(own, winnerHeaders, countHeaders, weightHeaders), name)) > 0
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
	return IsCountsFile(names) || (named("winner", "winner") || named("winner_name", "")) && named("loser", "loser") ||
		slices.ContainsFunc(sideHeaders, func(pair [2]string) bool { return named("a", pair[0]) && named("b", pair[1]) })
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

// Count returns the column that says how many times a row counts, or "" if the table has none.
func (r Roles) Count(table *rows.Table) (string, error) {
	return r.single(table, "count", countHeaders)
}

// single returns the column for a role: the user's, or else the only one of the usual headers, or else "".
func (r Roles) single(table *rows.Table, role string, usual []string) (string, error) {
	if column := r.Column(role); column != "" {
		return table.Find(column)
	}
	var found []string
	for _, header := range usual {
		if table.Has(header) && !r.takes(header) {
			column, err := table.Detect(header)
			if err != nil {
				return "", err
			}
			found = append(found, column)
		}
	}
	if len(found) > 1 {
		return "", fmt.Errorf("%s: the columns %s could each be the %s; choose one, as with --columns %s=%s",
			text.Printable(table.Name), text.List(found), role, role, text.Printable(found[0]))
	}
	return strings.Join(found, ""), nil
}

// takes reports whether the user has given a column one of the fixed roles.
func (r Roles) takes(header string) bool {
	return slices.ContainsFunc(voteRoles, func(role string) bool { return text.Fold(r.Column(role)) == text.Fold(header) })
}

// pair is single for two roles that go together.
func (r Roles) pair(table *rows.Table, roleA, roleB string, usual [][2]string) (a, b string, err error) {
	a, b = r.Column(roleA), r.Column(roleB)
	find := table.Find
	if a == "" || b == "" {
		find = table.Detect
		var found [][2]string
		for _, pair := range usual {
			if (a != "" || table.Has(pair[0])) && (b != "" || table.Has(pair[1])) {
				found = append(found, [2]string{cmp.Or(a, pair[0]), cmp.Or(b, pair[1])})
			}
		}
		switch {
		case len(found) == 0 && a == b:
			return "", "", nil
		case len(found) == 0:
			return "", "", usage.Errorf("--columns: name both %s and %s", roleA, roleB)
		case len(found) > 1:
			return "", "", fmt.Errorf("%s: both %s and %s could be the two sides; choose, as with --columns %s=%s,%s=%s",
				text.Printable(table.Name), text.List(found[0][:]), text.List(found[1][:]), roleA, found[0][0], roleB, found[0][1])
		}
		a, b = found[0][0], found[0][1]
	}
	if a, err = find(a); err != nil {
		return "", "", err
	}
	if b, err = find(b); err == nil && a == b {
		err = usage.Errorf("--columns: %s and %s are the same column, %s", roleA, roleB, text.Quote(a))
	}
	return a, b, err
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
		return 0, fmt.Errorf("%s states the outcome in two ways; choose one with --columns, as winner=NAME, score=NAME, score_a=NAME,score_b=NAME or wins_a=NAME,wins_b=NAME",
			text.Printable(table.Name))
	case labels:
		return byLabel, nil
	case counts:
		return byCounts, nil
	case has(oneHotHeaders[0]...) && has(oneHotHeaders[1]...):
		return byOneHot, nil
	case has("winner_name"):
		return byName, nil
	case has(vagueWinnerHeaders...) && (scores || has("score")):
		return 0, fmt.Errorf("%s has both scores and a column that could be the winner; choose with --columns, as winner=NAME, score=NAME or score_a=NAME,score_b=NAME",
			text.Printable(table.Name))
	case scores:
		return byScores, nil
	case has("score"):
		return byScore, nil
	}
	return byLabel, nil
}

// Dimension returns the columns that hold a named thing: one for each side, or one for the vote, which
// is then returned twice. If the table lacks it, the error says so and found is false.
func (r Roles) Dimension(table *rows.Table, name string) (a, b string, found bool, err error) {
	if r.Column(name+"_a") != "" {
		a, b, err = r.pair(table, name+"_a", name+"_b", nil)
		return a, b, true, err
	}
	if column := r.Column(name); column != "" {
		a, err = table.Find(column)
		return a, a, true, err
	}
	for _, alias := range aliases(name) {
		perSide := [][2]string{
			{alias + "_a", alias + "_b"}, {"model_a_" + alias, "model_b_" + alias},
			{"left_" + alias, "right_" + alias}, {alias + "_left", alias + "_right"},
		}
		if a, b, err = r.pair(table, name+"_a", name+"_b", perSide); a != "" || err != nil {
			return a, b, true, err
		}
		if table.Has(alias) {
			a, err = table.Find(alias)
			return a, a, true, err
		}
	}
	a, err = table.Find(name)
	return a, a, false, err
}

// aliases returns the headers under which arenas keep a dimension, the likeliest first.
func aliases(name string) []string {
	switch text.Fold(name) {
	case "language":
		return []string{name, "code_language"}
	case "environment":
		return []string{name, "sandbox_environment"}
	case "topic":
		return []string{name, "category_name", "category"}
	}
	return []string{name}
}

// Conditions returns the conditions on the columns of a table. One on a dimension with a column for
// each side must hold for both, so that it keeps the votes of that slice.
func (r Roles) Conditions(table *rows.Table, where []rows.Condition) ([]rows.Condition, error) {
	var conditions []rows.Condition
	for _, condition := range where {
		a, b, _, err := r.Dimension(table, condition.Column)
		if err != nil {
			return nil, err
		}
		for _, condition.Column = range slices.Compact([]string{a, b}) {
			conditions = append(conditions, condition)
		}
	}
	return conditions, nil
}
