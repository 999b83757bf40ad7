package winrate

import (
	"cmp"
	"strconv"

	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

var judgmentRoles = []string{"model", "baseline", "games"}

var emptyPrompt = votes.EmptyCell("empty prompt id", "every judgment needs its prompt")

// column returns the user's column for a role, or else the role's own name.
func (p *payload) column(role string) string { return cmp.Or(p.reader.Roles.Column(role), role) }

func (p *payload) holdsJudgments(table *rows.Table) bool {
	return table.Has(p.column("games")) && (table.Has(p.column("model")) || !p.reader.Roles.IsHeader(table.Columns))
}

// judgmentDecoder is the [votes.Decoder] of raw judgments. Side A is the baseline.
type judgmentDecoder struct {
	*payload
	columns votes.Judgments
	spares  [2]votes.Column // for the prompt of a record that lacks its column, as versions of a benchmark differ

	part  *votes.Part
	games [][2]votes.Game // by row
}

func (p *payload) wantJudgments(l *votes.Layout) (func(*votes.Part) votes.Decoder, error) {
	columns, err := l.TakeJudgments(p.options.Baseline)
	if err != nil {
		return nil, err
	}
	d := judgmentDecoder{payload: p, columns: columns}
	d.spares = [2]votes.Column{votes.Absent, votes.Absent}
	if p.options.Cluster == "" {
		d.spares = [2]votes.Column{l.TakeIfPresent("question_id"), l.TakeIfPresent("uid")}
	}
	return func(part *votes.Part) votes.Decoder {
		worker := d
		worker.part = part
		return &worker
	}, nil
}

func (d *judgmentDecoder) Read() {
	d.games = tally.Sized(d.games, d.part.Len)
	for row := range d.part.Kept() {
		d.readRow(row)
	}
}

func (d *judgmentDecoder) readRow(row int) {
	part := d.part
	prompts := part.PromptColumn()
	switch models := part.Names(row); {
	case d.baseline != "" && models[0] != d.baseline:
		d.mu.Lock()
		d.others[models[0]] = true
		d.mu.Unlock()
		part.Filter(row)
	case models[0] == models[1]:
		return // the reader leaves it out, whatever else it holds
	case prompts != votes.Absent && part.Text(row, prompts) == "" && d.sparePrompt(row) == "":
		part.Reject(row, prompts, emptyPrompt)
	}
	d.games[row] = d.columns.Games(part, row)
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
	for row := range d.part.Kept() {
		v, err := d.locate(d.part, row, d.part.Judge())
		if err != nil {
			return err
		}
		models, count := d.part.Names(row), d.part.Votes.Votes(row)
		v.baseline, v.model = models[0], models[1]
		v.style = styleOf(&d.part.Votes, row).turned()
		d.judgments++
		if v.prompt == "" {
			v.prompt = votes.HashText(tally.HashID([]byte(d.sparePrompt(row))))
		}
		if v.prompt == "" {
			v.prompt = "\xff" + strconv.Itoa(d.judgments) // no clean text starts so
		}
		games := d.games[row]
		if games[0].Weight == 0 || games[1].Weight == 0 {
			d.verdicts[v] += count // one order alone would carry the judge's bias for a side
			continue
		}
		d.wins.Count(games[0].Share(), count)
		d.wins.Count(games[1].Share(), count)
		games[0].Outcome = games[0].Outcome.Swapped() // in the first game the model is B
		for _, g := range games {
			v.share, v.weight = g.Share(), g.Weight
			d.verdicts[v] += count
			d.votes += count
		}
	}
	return nil
}
