package agreement

import (
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/btrank/btrank/bootstrap"
)

// confusionCell is a place in a table of counts, such as a confusion matrix.
type confusionCell struct{ row, column class }

type cellCount struct {
	confusionCell
	items int64
}

// sample is the units to resample, each a few counts. Equal units are merged, so the cost of a resample
// follows the distinct ones, and neither the order of the rows nor the names of the items matter.
type sample struct {
	patterns map[string]*pattern
	units    int64

	open     []cellCount // the unit that is being added
	openUnit int32
	key      []byte
}

// pattern is the counts that some units have in common.
type pattern struct {
	cells []cellCount
	units int64
}

// add adds a row. The rows of one unit must come together.
func (s *sample) add(r *row, c confusionCell) {
	if r.unit != s.openUnit || r.unit == alone {
		s.close(1)
	}
	s.openUnit = r.unit
	if r.unit == alone {
		s.open = append(s.open, cellCount{c, 1})
		s.close(r.count)
	} else {
		s.open = append(s.open, cellCount{c, r.count})
	}
}

// close ends the open unit, of which there are the given copies.
func (s *sample) close(copies int64) {
	if len(s.open) == 0 {
		return
	}
	slices.SortFunc(s.open, func(a, b cellCount) int { return int(cmp.Or(a.row-b.row, a.column-b.column)) })
	merged := s.open[:1]
	for _, next := range s.open[1:] {
		if last := &merged[len(merged)-1]; last.confusionCell == next.confusionCell {
			last.items += next.items
		} else {
			merged = append(merged, next)
		}
	}
	s.key = s.key[:0]
	for _, c := range merged {
		for _, n := range [...]int64{int64(c.row), int64(c.column), c.items} {
			s.key = binary.AppendVarint(s.key, n)
		}
	}
	p := s.patterns[string(s.key)]
	if p == nil {
		p = &pattern{cells: slices.Clone(merged)}
		if s.patterns == nil {
			s.patterns = map[string]*pattern{}
		}
		s.patterns[string(s.key)] = p
	}
	p.units += copies
	s.units += copies
	s.open = s.open[:0]
}

// table ends the sample, and returns the items in each cell.
func (s *sample) table() map[confusionCell]int64 {
	s.close(1)
	table := map[confusionCell]int64{}
	for _, p := range s.patterns {
		for _, c := range p.cells {
			table[c.confusionCell] += c.items * p.units
		}
	}
	return table
}

// resample is the cluster bootstrap: it draws whole units with replacement. It passes the counts of each
// resample to add, and then calls done, all on one goroutine.
func (s *sample) resample(
	ctx context.Context, plan bootstrap.Plan, add func(confusionCell, float64), done func(*rand.Rand),
) error {
	var patterns []*pattern
	var counts, drawn []int64
	for _, key := range slices.Sorted(maps.Keys(s.patterns)) {
		patterns, counts = append(patterns, s.patterns[key]), append(counts, s.patterns[key].units)
	}
	sampler, err := bootstrap.NewSampler(counts)
	if err != nil || s.units < 2 {
		return err
	}
	plan.Workers = 1
	return plan.Run(ctx, func() bootstrap.Resampler {
		return func(_ int, rng *rand.Rand) error {
			drawn = sampler.Draw(rng, drawn)
			for i, p := range patterns {
				for _, c := range p.cells {
					add(c.confusionCell, float64(c.items)*float64(drawn[i]))
				}
			}
			done(rng)
			return nil
		}
	})
}

// newScore returns an estimate with the percentile interval of its resampled values, of which some may not exist.
func newScore(estimate float64, resampled []float64, level float64) Score {
	score := Score{Estimate: number(estimate)}
	asked := len(resampled)
	resampled = slices.DeleteFunc(resampled, func(x float64) bool { return number(x) == nil })
	if score.Estimate != nil && 2*len(resampled) > asked {
		// Virtual items keep every resample off the ends of the scale, where the estimate may lie.
		summary := bootstrap.Summarize(resampled, level)
		score.Lower, score.Upper = new(min(summary.Lower, estimate)), new(max(summary.Upper, estimate))
	}
	return score
}
