package winrate

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// unnamedBaseline stands for the baseline of judgments that name none, unless the options do.
const unnamedBaseline = "(baseline)"

var judgmentRoles = []string{"model", "baseline", "games"}

var (
	emptyPrompt = votes.EmptyCell("empty prompt id", "every judgment needs its prompt")
	thirdGame   = votes.BadRow("third game",
		"a judgment has two games, one for each order; remove the rest, or leave such rows out with {SkipBadRows}")
	unknownScore = votes.BadRow("unknown score", "the scores are A>B, A>>B, A=B, A<B and A<<B, either way round; "+
		"explain it with {Labels TEXT=a} (or b, tie, skip), or leave such rows out with {SkipBadRows}")
)

// column returns the user's column for a role, or else the role's own name.
func (p *payload) column(role string) string { return cmp.Or(p.reader.Roles.Column(role), role) }

func (p *payload) holdsJudgments(table *rows.Table) bool {
	return table.Has(p.column("games")) && (table.Has(p.column("model")) || !p.reader.Roles.IsHeader(table.Columns))
}

// game is a verdict on one order of the two answers.
type game struct {
	share  float64 // A's share of the win
	weight float64 // 0 if there is no verdict
}

// judgmentDecoder is the [votes.Decoder] of raw judgments. Side A is the baseline.
type judgmentDecoder struct {
	*payload
	judge  votes.Column
	spares [2]votes.Column // for the prompt of a record that lacks its column, as versions of a benchmark differ
	scores [3]votes.Column // a third game is a fault

	part  *votes.Part
	games [][2]game // by row
}

func (p *payload) wantJudgments(l *votes.Layout) (func(*votes.Part) votes.Decoder, error) {
	games, err := l.Table.Find(p.column("games"))
	if err != nil {
		return nil, err
	}
	if !l.Table.Nested {
		return nil, fmt.Errorf(
			"%s: raw judgments hold their games in a list, which this format cannot; give them as JSON Lines",
			message.Printable(l.Table.Name))
	}
	l.Summary = "raw judgments"
	l.B, l.A = l.TakeNamed("model"), l.TakeIfPresent("baseline")
	l.UnnamedA = cmp.Or(cell.Clean(p.options.Baseline), unnamedBaseline)
	d := judgmentDecoder{payload: p, judge: l.TakeIfPresent("judge")}
	d.spares = [2]votes.Column{votes.Absent, votes.Absent}
	if p.options.Cluster == "" {
		d.spares = [2]votes.Column{l.TakeIfPresent("question_id"), l.TakeIfPresent("uid")}
	}
	for i := range d.scores {
		d.scores[i] = l.TakePath(games + "." + strconv.Itoa(i) + ".score")
	}
	return func(part *votes.Part) votes.Decoder {
		worker := d
		worker.part = part
		return &worker
	}, nil
}

func (d *judgmentDecoder) Read() {
	d.games = tally.Sized(d.games, d.part.Len)
	for row, dropped := range d.part.Dropped {
		if !dropped {
			d.readRow(row)
		}
	}
}

func (d *judgmentDecoder) readRow(row int) {
	part := d.part
	filled := func(c votes.Column) bool { return part.Text(row, c) != "" }
	switch models := part.Names(row); {
	case d.baseline != "" && models[0] != d.baseline:
		d.mu.Lock()
		d.others[models[0]] = true
		d.mu.Unlock()
		part.Filter(row)
	case models[0] == models[1]:
		return // the reader leaves it out, whatever else it holds
	case part.PromptColumn() != votes.Absent && !filled(part.PromptColumn()) && d.sparePrompt(row) == "":
		part.Reject(row, part.PromptColumn(), emptyPrompt)
	case filled(d.scores[2]):
		part.Reject(row, d.scores[2], thirdGame)
	}
	for i, c := range d.scores[:2] {
		share, weight, ok := d.score(part.Text(row, c))
		d.games[row][i] = game{share, weight}
		if !ok {
			part.Reject(row, c, unknownScore)
		}
	}
}

func (d *judgmentDecoder) sparePrompt(row int) string {
	return cmp.Or(d.part.Text(row, d.spares[0]), d.part.Text(row, d.spares[1]))
}

// Fingerprint tells the sides apart, since a model cannot change places with its baseline.
func (d *judgmentDecoder) Fingerprint(row int, swapped bool) uint64 {
	return votes.Hash(d.games[row]) ^ votes.Hash(swapped)
}

func (d *judgmentDecoder) Deliver() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for row, games := range d.games {
		if d.part.Dropped[row] {
			continue
		}
		v, err := d.locate(d.part, row, d.judge, true)
		if err != nil {
			return err
		}
		models, count := d.part.Names(row), votes.CountOf(&d.part.Votes, row)
		v.baseline, v.model = models[0], models[1]
		d.judgments++
		if v.prompt == "" {
			v.prompt = votes.HashText(tally.HashID([]byte(d.sparePrompt(row))))
		}
		if v.prompt == "" {
			v.prompt = "\xff" + strconv.Itoa(d.judgments) // no clean text starts so
		}
		if games[0].weight == 0 || games[1].weight == 0 {
			d.verdicts[v] += count // one order alone would carry the judge's bias for a side
			continue
		}
		d.wins.Count(games[0].share, count)
		d.wins.Count(games[1].share, count)
		games[0].share = 1 - games[0].share // in the first game the model is B
		for _, g := range games {
			v.share, v.weight = g.share, g.weight
			d.verdicts[v] += count
			d.votes += count
		}
	}
	return nil
}

// score returns A's share of the win in one game, and the game's weight, which is 0 if it has no verdict.
func (p *payload) score(text string) (share, weight float64, ok bool) {
	switch p.reader.Labels.Outcome(text) {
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
		return 1, p.options.StrongWeight, true
	case "a>b", "b<a":
		return 1, 1, true
	case "a=b", "b=a":
		return 0.5, 1, true
	case "a<b", "b>a":
		return 0, 1, true
	case "a<<b", "b>>a":
		return 0, p.options.StrongWeight, true
	}
	return 0, 0, cell.IsMissing(text)
}
