package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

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
	maxWeight := slices.Max(rows.Weight)
	for row, cell := range p.Cells {
		logit := (ratings[rows.A[row]]-ratings[rows.B[row]])/PointsPerLogit + rows.Controls[0][row]
		each := max(onGrid(rows.Weight[row]/maxWeight*(Logistic(logit)*Logistic(-logit))), 1/sumUnits)
		h := float64(cell.Count) * each
		term := func(index int, x float64) float64 { return float64(cell.Count) * onGrid(each*x*z.StdErrors[index]) }
		a, newA := numbers[cell.A]
		b, newB := numbers[cell.B]
		if newA {
			information.SetSym(a, a, information.At(a, a)+h)
			p.frozenTerms(cell, func(index int, x float64) { cross.RawRowView(a)[index] -= term(index, x) })
		}
		if newB {
			information.SetSym(b, b, information.At(b, b)+h)
			p.frozenTerms(cell, func(index int, x float64) { cross.RawRowView(b)[index] += term(index, x) })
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
	moves.Scale(PointsPerLogit, &moves)
	return &moves, nil
}

// sumUnits is the grid that the terms of a sum are rounded to, so that it is exact in any order.
const sumUnits float64 = 1 << 32

func onGrid(x float64) float64 { return math.RoundToEven(x*sumUnits) / sumUnits }
