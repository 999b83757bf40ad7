package estimate

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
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
}

// Place sets apart the votes that involve a newcomer. The store's models have the given [Places].
func (z *Frozen) Place(v Votes, places []int32) (*Placement, error) {
	p := &Placement{StandIn: -1, frozen: z, store: v.Store}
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
	copies := cell.Count
	if err := tally.CheckBallotPairs(int64(len(p.Cells)) + copies); err != nil {
		return err
	}
	cell.Count = 1
	for i := range uint64(copies) {
		const spread = 0x9e3779b97f4a7c15 // odd, so that distinct numbers get distinct ids, spread as hashes are
		p.Cells, p.prompts = append(p.Cells, cell), append(p.prompts, (uint64(row+1)<<32|i)*spread)
	}
	return nil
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

// Inherited returns how many points each newcomer would move, were each frozen value one standard error higher.
// ratings holds, by id in the store, the estimates of the stand-in and of the newcomers that are linked to it.
//
// This is the delta method. With h = w·p·(1 − p), x a vote's row over the newcomers and u its row over the
// frozen values, the newcomers move by −(Σ h·x·xᵀ)⁻¹·(Σ h·x·uᵀ) for each unit.
func (p *Placement) Inherited(newcomers []int32, ratings map[int32]float64) (*mat.Dense, error) {
	z, rows := p.frozen, p.Votes.Store
	if len(newcomers) > limit.SandwichModels {
		return nil, limit.Errorf("a frozen board with errors takes at most %s",
			message.Count(limit.SandwichModels, "newcomer"))
	}
	numbers := make(map[int32]int, len(newcomers))
	for number, id := range newcomers {
		numbers[id] = number
	}
	information, cross := mat.NewSymDense(len(newcomers), nil), mat.NewDense(len(newcomers), len(z.Values), nil)
	for row, cell := range p.Cells {
		logit := (ratings[rows.A[row]]-ratings[rows.B[row]])/PointsPerLogit + rows.Controls[0][row]
		h := float64(cell.Count) * rows.Weight[row] * Logistic(logit) * Logistic(-logit)
		a, newA := numbers[cell.A]
		b, newB := numbers[cell.B]
		if newA {
			information.SetSym(a, a, information.At(a, a)+h)
			p.frozenTerms(cell, func(index int, x float64) { cross.RawRowView(a)[index] -= h * x })
		}
		if newB {
			information.SetSym(b, b, information.At(b, b)+h)
			p.frozenTerms(cell, func(index int, x float64) { cross.RawRowView(b)[index] += h * x })
		}
		if newA && newB {
			information.SetSym(a, b, information.At(a, b)-h)
		}
	}
	var factor mat.Cholesky
	var moves mat.Dense
	if !factor.Factorize(information) || factor.SolveTo(&moves, cross) != nil {
		return nil, bt.ErrNotConverged
	}
	for number := range newcomers {
		floats.Mul(moves.RawRowView(number), z.StdErrors)
	}
	moves.Scale(PointsPerLogit, &moves)
	return &moves, nil
}

// storedControls returns the store's columns of controls that have a coefficient to fit.
func (s *subsample) storedControls() [][]float64 {
	if s.StandIn != nil {
		return s.sample.rows.Controls[1:]
	}
	return s.sample.rows.Controls
}

// addOffsets gives each row its offset. A pair's virtual votes get the mean of those of its real ones, so that
// a prior draws a newcomer towards the models that it met.
func (d *design) addOffsets() {
	if d.StandIn == nil {
		return
	}
	stored := d.sample.rows.Controls[0]
	d.Offsets = make([]float64, len(d.A)+len(d.Controls))
	for _, o := range d.origins {
		d.Offsets[o.row] = float64(o.side) * stored[o.from]
	}
	pairRows := slices.Concat(d.pairRows...)
	for pair := range Pairs(d.cells) {
		var sum, votes float64
		for _, cell := range pair {
			sum += float64(cell.Count) * cell.side() * stored[cell.Row]
			votes += float64(cell.Count)
		}
		d.Offsets[pairRows[0]], pairRows = sum/votes, pairRows[1:]
	}
}

// centreOnStandIn gives the stand-in all the weight in the centre of its group, if it is in this one.
func (s *subsample) centreOnStandIn(group Group) {
	if s.StandIn == nil {
		return
	}
	if at := slices.Index(s.sample.Models[group.FirstModel:group.EndModel], *s.StandIn); at >= 0 {
		start, end := s.span(group)
		floats.Scale(1e-100, s.CentreWeights[start:end]) // a sandwich takes no weight of 0
		s.CentreWeights[start+at] = 1
	}
}

// isStandIn reports whether one of the values is the rating of the stand-in.
func (s *subsample) isStandIn(value int) bool {
	return s.StandIn != nil && value < s.Models && s.sample.Models[int(s.Offset)+value] == *s.StandIn
}
