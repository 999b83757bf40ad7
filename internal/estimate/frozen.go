package estimate

import (
	"fmt"

	"github.com/btrank/btrank/internal/tally"
)

// Frozen is the part of a board that a fit holds still. Its other models are newcomers.
//
// All the frozen models become one, the stand-in, and each vote gets an offset: what the frozen strengths and
// coefficients add to its logit. A newcomer's rating is then its gap to the stand-in, which is rated [Centre].
type Frozen struct {
	Models map[int32]int // by id in the store: the index of its strength in Values
	// Values holds the strengths, in log-odds from the stand-in, and then any coefficients.
	Values, StdErrors []float64
	// Coefficients is how many there are: those of the store's controls and then that of position, or none.
	Coefficients int
}

// Placement is the votes that place newcomers on a frozen board.
type Placement struct {
	Votes  Votes  // for a fit with [Settings.StandIn]; row i is Cells[i]
	Cells  []Cell // the same votes between their real models
	Unused int64  // the votes between two frozen models
	// StandIn is the id of the first frozen model, by name, that a newcomer met, or −1.
	StandIn int32

	frozen  *Frozen
	store   *tally.Rows // that Cells refer to
	prompts []uint64    // of each cell
	ballots ballotIDs
}

// Place sets apart the votes that involve a newcomer. The store's models have the given [Places].
func (z *Frozen) Place(v Votes, places []int32) (*Placement, error) {
	p := &Placement{StandIn: -1, frozen: z, store: v.Store}
	p.ballots = ballotIDs{store: v.Store, places: places, seen: map[string]int64{}, row: -1}
	for cell := range v.All() {
		if z.holds(cell.A) && z.holds(cell.B) {
			p.Unused += cell.Count
			continue
		}
		for _, model := range [2]int32{cell.A, cell.B} {
			if z.holds(model) && (p.StandIn < 0 || places[model] < places[p.StandIn]) {
				p.StandIn = model
			}
		}
		if err := p.keep(cell); err != nil {
			return nil, err
		}
	}
	rows := &tally.Rows{}
	rows.IDs[tally.Prompts], rows.Controls = p.prompts, make([][]float64, 1)
	if z.Coefficients == 0 {
		rows.Controls = make([][]float64, 1+len(v.Store.Controls))
	}
	for _, cell := range p.Cells {
		p.addRow(rows, cell)
	}
	p.Votes = Votes{Store: rows, Rows: rows.Held()}
	return p, nil
}

func (z *Frozen) holds(model int32) bool {
	_, frozen := z.Models[model]
	return frozen
}

// keep adds a cell with its prompt. The pairs of a ballot that has none stay together by getting one of their own.
func (p *Placement) keep(cell Cell) error {
	row, prompt := int(cell.Row), tally.NoID
	if row != Plain {
		prompt = p.store.ID(tally.Prompts, row)
	}
	if prompt != tally.NoID || row == Plain || !p.store.IsBallot(row) {
		p.Cells, p.prompts = append(p.Cells, cell), append(p.prompts, prompt)
		return nil
	}
	if err := tally.CheckBallotPairs(int64(len(p.Cells)) + cell.Count); err != nil {
		return err
	}
	cell.Count = 1
	for _, id := range p.ballots.of(row) {
		p.Cells, p.prompts = append(p.Cells, cell), append(p.prompts, id)
	}
	return nil
}

// ballotIDs gives ballots ids that follow from what they say, and not from the order of their rows.
type ballotIDs struct {
	store  *tally.Rows
	places []int32
	seen   map[string]int64 // how many ballots have said the same

	row int // the latest, whose pairs come together
	ids []uint64
}

// of returns an id for each copy of the ballot in a row.
func (b *ballotIDs) of(row int) []uint64 {
	if row == b.row {
		return b.ids
	}
	placed := placedBy(b.places, b.store, int32(row))
	says := fmt.Sprint(placed, b.store.WeightOf(row), b.store.ID(tally.Voters, row))
	b.row, b.ids = row, b.ids[:0]
	for range b.store.Votes(row) {
		b.seen[says]++
		b.ids = append(b.ids, tally.HashID(fmt.Append(nil, says, " ", b.seen[says])))
	}
	return b.ids
}

// addRow adds a cell's votes with the stand-in for a frozen model. Their offset is the first control.
func (p *Placement) addRow(rows *tally.Rows, cell Cell) {
	score, weight, voter, voterID := 0.0, 1.0, int32(tally.NoVoter), tally.NoID
	if row := int(cell.Row); row != Plain {
		weight, voter, voterID = p.store.WeightOf(row), p.store.VoterOf(row), p.store.ID(tally.Voters, row)
	}
	if cell.Outcome == tally.Scored {
		score = p.store.Score[cell.Row]
	}
	rows.A, rows.B = append(rows.A, p.merged(cell.A)), append(rows.B, p.merged(cell.B))
	rows.Outcome, rows.Count = append(rows.Outcome, cell.Outcome), append(rows.Count, cell.Count)
	rows.Score, rows.Weight = append(rows.Score, score), append(rows.Weight, weight)
	rows.Voter, rows.IDs[tally.Voters] = append(rows.Voter, voter), append(rows.IDs[tally.Voters], voterID)

	var offset float64
	p.frozenTerms(cell, func(index int, x float64) { offset += x * p.frozen.Values[index] })
	rows.Controls[0] = append(rows.Controls[0], offset)
	for j := 1; j < len(rows.Controls); j++ {
		rows.Controls[j] = append(rows.Controls[j], p.store.Controls[j-1][cell.Row])
	}
}

func (p *Placement) merged(model int32) int32 {
	if p.frozen.holds(model) {
		return p.StandIn
	}
	return model
}

// frozenTerms visits each frozen value that is in a vote's logit, with what it is multiplied by.
func (p *Placement) frozenTerms(cell Cell, visit func(index int, x float64)) {
	z := p.frozen
	if index, frozen := z.Models[cell.A]; frozen {
		visit(index, 1)
	}
	if index, frozen := z.Models[cell.B]; frozen {
		visit(index, -1)
	}
	for j := range z.Coefficients {
		x := 1.0 // for position
		if j < len(p.store.Controls) {
			x = p.store.Controls[j][cell.Row]
		}
		visit(len(z.Values)-z.Coefficients+j, x)
	}
}

// Outcome returns the outcome that one of the Cells is shown as.
func (p *Placement) Outcome(row int) tally.Outcome {
	if outcome := p.Cells[row].Outcome; outcome != tally.Scored {
		return outcome
	}
	return Rounded(p.Votes.Store.Score[row])
}
