package votes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/tally"
)

// A raw judgment, as Arena-Hard saves it, holds a model against a baseline in two games, one for each order.
// The baseline is side A of the row and of the first game.

// unnamedBaseline stands for the baseline of raw judgments that name none.
const unnamedBaseline = "(baseline)"

var (
	thirdGame = BadRow("third game",
		"a judgment has two games, one for each order; remove the rest, or leave such rows out with {SkipBadRows}")
	unknownScore = BadRow("unknown score", "the scores are A>B, A>>B, A=B, A<B and A<<B, either way round; "+
		"explain it with {Labels TEXT=a} (or b, tie, skip), or leave such rows out with {SkipBadRows}")
)

// findGames takes a column for the games only if it is named, or holds a list of scores.
func findGames(h header) []bindings {
	games := h.column("games", "games")
	holdsScores := games != "" && h.table.Fields != nil && slices.Contains(h.table.Fields(games+".0"), "score")
	if holdsScores || h.roles.Column("games") != "" {
		return []bindings{{{"games", games}}}
	}
	return nil
}

// Game is a verdict on one order of the two answers.
type Game struct {
	Outcome tally.Outcome
	Weight  float64 // 0 if there is no verdict
}

// Share returns A's share of the win.
func (g Game) Share() float64 { return tally.PlainShare(g.Outcome) }

// Judgments holds the columns of the games' scores. A third game is a fault.
type Judgments [3]Column

// TakeJudgments wants the columns of raw judgments. baseline names the baseline of those that name none.
func (l *Layout) TakeJudgments(baseline string) (j Judgments, err error) {
	games, err := l.Table.Find(cmp.Or(l.Roles.Column("games"), "games"))
	if err != nil {
		return j, err
	}
	if !l.Table.Nested {
		return j, fmt.Errorf(
			"%s: raw judgments hold their games in a list, which this format cannot; give them as JSON Lines",
			l.tableName)
	}
	l.Summary = "raw judgments"
	l.B, l.A = l.TakeNamed("model"), l.TakeIfPresent("baseline")
	l.UnnamedA = cmp.Or(cell.Clean(baseline), unnamedBaseline)
	l.judge = l.TakeIfPresent("judge")
	for i := range j {
		j[i] = l.TakePath(games + "." + strconv.Itoa(i) + ".score")
	}
	return j, nil
}

// Games reads the games of a row, or rejects it.
func (j Judgments) Games(p *Part, row int) (games [2]Game) {
	if p.Text(row, j[2]) != "" {
		p.Reject(row, j[2], thirdGame)
	}
	for i := range games {
		text := p.Text(row, j[i])
		outcome, strong := comparison(text)
		if explained := p.reader.Labels.Outcome(text); explained != 0 {
			outcome, strong = explained, false
		}
		switch {
		case strong:
			games[i] = Game{outcome, p.reader.strongWeight}
		case outcome != 0 && outcome != tally.Skip:
			games[i] = Game{outcome, 1}
		case outcome == 0 && !cell.IsMissing(text) && !isFailure(text):
			p.Reject(row, j[i], unknownScore)
		}
	}
	return games
}

// judgmentDecoder is the [Decoder] that makes a plain vote of each game.
type judgmentDecoder struct {
	Judgments
	p     *Part
	sink  tally.Sink
	games [][2]Game // by row
	kept  tally.Block
}

func (l *Layout) wantJudgments(newSink func(*Part) tally.Sink) (func(*Part) Decoder, error) {
	judgments, err := l.TakeJudgments("")
	return func(p *Part) Decoder { return &judgmentDecoder{Judgments: judgments, p: p, sink: newSink(p)} }, err
}

func (d *judgmentDecoder) Read() {
	p := d.p
	d.games = tally.Sized(d.games, p.Len)
	for row := range p.Kept() {
		if p.Votes.A[row] == p.Votes.B[row] {
			continue
		}
		d.games[row] = d.Games(p, row)
		if d.games[row][0].Weight == 0 || d.games[row][1].Weight == 0 {
			p.Skip(row, causeUnjudged) // one order alone would carry the judge's bias for a side
		}
	}
}

// Fingerprint tells the sides apart, since a model cannot change places with its baseline.
func (d *judgmentDecoder) Fingerprint(row int, swapped bool) uint64 {
	return Hash(d.games[row]) ^ Hash(swapped)
}

func (d *judgmentDecoder) Deliver() error {
	p, block := d.p, &d.kept
	p.source = p.source[:0]
	for row := range p.Kept() {
		p.source = append(p.source, int32(row), int32(row))
	}
	if len(p.source) == 0 {
		return nil
	}
	outcomes, weights := tally.Sized(block.Outcome, len(p.source)), tally.Sized(block.Weight, len(p.source))
	block.Gather(p.source, &p.Votes)
	block.Outcome, block.Weight = outcomes, weights
	for vote, row := range p.source {
		game := d.games[row][vote%2]
		outcomes[vote], weights[vote] = game.Outcome, game.Weight
		if vote%2 == 1 {
			block.A[vote], block.B[vote] = block.B[vote], block.A[vote]
			p.turnFeatures(block, vote)
		}
	}
	return d.sink(block)
}
