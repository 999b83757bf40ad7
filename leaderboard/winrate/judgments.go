package winrate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/sieve"
	"github.com/btrank/btrank/internal/tally"
)

// unnamedBaseline stands for the baseline of judgments that name none, unless the options do.
const unnamedBaseline = "(baseline)"

var judgmentRoles = []string{"model", "baseline", "games"}

// column returns the user's column for a role, or else the role's own name.
func (r *reader) column(role string) string { return cmp.Or(r.sieve.Roles.Column(role), role) }

func (r *reader) holdsJudgments(table *rows.Table) bool {
	return table.Has(r.column("games")) && (table.Has(r.column("model")) || !r.sieve.Roles.IsHeader(table.Columns))
}

// judgmentColumns are the indexes of the wanted columns.
type judgmentColumns struct {
	models      [2]int // the baseline and the model
	judge       int
	prompts     []int // the first that is not empty names the prompt
	promptNames []string
	scores      [3]int // a third game is a fault
}

func (r *reader) readJudgments(ctx context.Context, table *rows.Table) error {
	games, err := table.Find(r.column("games"))
	if err != nil {
		return err
	}
	if !table.Nested {
		return fmt.Errorf("%s: raw judgments hold their games in a list, which this format cannot; give them as JSON Lines", message.Printable(table.Name))
	}
	wants := &sieve.Wants{Table: table}
	optional := func(role string) int {
		if column := r.sieve.Roles.Column(role); column != "" {
			return wants.Add(column)
		}
		return wants.Optional(role)
	}
	model := wants.Add(r.column("model"))
	columns := judgmentColumns{models: [2]int{optional("baseline"), model}, judge: optional("judge")}
	columns.promptNames = slices.DeleteFunc(slices.Clone(promptHeaders), func(name string) bool { return !table.Has(name) })
	if r.options.Cluster != "" {
		columns.promptNames = []string{r.column(r.options.Cluster)}
	}
	for _, name := range columns.promptNames {
		columns.prompts = append(columns.prompts, wants.Add(name))
	}
	for game := range columns.scores {
		columns.scores[game] = wants.Path(games + "." + strconv.Itoa(game) + ".score")
	}
	r.sieve.Note(table, "reading raw judgments")
	return r.sieve.Walk(ctx, wants, func(row sieve.Row) error { return r.addJudgment(row, columns) })
}

func (r *reader) addJudgment(row sieve.Row, columns judgmentColumns) error {
	names, ok := row.Models(columns.models, [2]string{cmp.Or(cell.Clean(r.options.Baseline), unnamedBaseline)})
	if !ok {
		return nil
	}
	v := verdict{baseline: names[0], model: names[1]}
	prompt := slices.IndexFunc(columns.prompts, func(column int) bool { return row.Cell(column) != "" })
	switch {
	case r.baseline != "" && v.baseline != r.baseline:
		r.others[v.baseline] = true
		row.Filter()
		return nil
	case v.baseline == v.model:
		row.SkipSelfVote(v.model)
		return nil
	case prompt < 0 && len(columns.prompts) > 0:
		row.Reject(columns.prompts[0], sieve.BadRow("empty prompt id", "fill it in"))
		return nil
	case row.Cell(columns.scores[2]) != "":
		row.Reject(columns.scores[2], sieve.BadRow("third game", "a judgment has two games, one for each order; remove the rest"))
		return nil
	}

	var shares, weights [2]float64
	for game := range 2 {
		if shares[game], weights[game], ok = r.score(row.Cell(columns.scores[game])); !ok {
			row.Reject(columns.scores[game], sieve.BadRow("unknown score",
				"the scores are A>B, A>>B, A=B, A<B and A<<B, either way round; explain it with --labels TEXT=a (or b, tie, skip)"))
			return nil
		}
	}
	count := row.Count(v.baseline, v.model, row.Cell(columns.scores[0]), row.Cell(columns.scores[1]))
	if count == 0 {
		return nil
	}
	var err error
	if v.place, err = row.Place(); err != nil {
		return err
	}
	r.addJudge(row.Cell(columns.judge), true)
	if r.judgments++; prompt >= 0 {
		v.prompt, r.prompted[columns.promptNames[prompt]] = cell.Key(row.Cell(columns.prompts[prompt])), true
	} else {
		v.prompt = "\xff" + strconv.Itoa(r.judgments) // no clean text starts so
	}
	if weights[0] == 0 || weights[1] == 0 {
		r.verdicts[v] += count // one order alone would carry the judge's bias for a side
		return nil
	}
	shares[0] = 1 - shares[0] // in the first game the model is B
	for game := range 2 {
		v.share, v.weight = shares[game], weights[game]
		r.verdicts[v] += count
		r.votes += count
	}
	return nil
}

// score returns A's share of the win in one game, and the game's weight, which is 0 if it has no verdict.
func (r *reader) score(text string) (share, weight float64, ok bool) {
	switch r.labels.Outcome(text) {
	case tally.WinA:
		return 1, 1, true
	case tally.WinB:
		return 0, 1, true
	case tally.Tie, tally.BothBad:
		return 0.5, 1, true
	case tally.Skip:
		return 0, 0, true
	}
	switch strings.Trim(cell.Fold(text), "[]") {
	case "a>>b", "b<<a":
		return 1, r.options.StrongWeight, true
	case "a>b", "b<a":
		return 1, 1, true
	case "a=b", "b=a":
		return 0.5, 1, true
	case "a<b", "b>a":
		return 0, 1, true
	case "a<<b", "b>>a":
		return 0, r.options.StrongWeight, true
	}
	return 0, 0, cell.IsMissing(text)
}
