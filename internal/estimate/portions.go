package estimate

import "github.com/btrank/btrank/bt"

// drawnPortions is what a resample draws in place of the categories, where votes are discounted: the votes of one
// category that have the same discount.
type drawnPortions struct {
	counts     []int64
	categories []int32
	runs       []discountRun
}

// discountRun is the portions, up to an end, that have one discount.
type discountRun struct {
	end      int
	discount float64
}

// drawPortions makes the portions the design's strata.
func (d *design) drawPortions() {
	all := d.sample.discounted
	first := groupOf(d.sample.Groups, d.Offset)
	byGroup, size := all.portions[first:][:len(d.groups)], 0
	for _, portions := range byGroup {
		size += len(portions)
	}
	counts, categories := make([]int64, 0, size), make([]int32, 0, size)
	var runs []discountRun
	for group, portions := range byGroup {
		start := len(counts)
		for i, p := range portions {
			category, newRun := d.categoryOf[int(p.cell)-d.firstCell()], i == 0 || p.level != portions[i-1].level
			if newRun {
				runs = append(runs, discountRun{discount: all.levels[p.level]})
			}
			if newRun || category != categories[len(categories)-1] {
				counts, categories = append(counts, 0), append(categories, category)
			}
			counts[len(counts)-1] += p.count
			runs[len(runs)-1].end = len(counts)
		}
		d.strata[group] = counts[start:]
	}
	d.portions = &drawnPortions{counts, categories, runs}
}

// drawable returns the votes of all the strata.
func (d *design) drawable() []int64 {
	if d.portions != nil {
		return d.portions.counts
	}
	return d.categories.count
}

// filler sets counts from numbers of votes, in the form of [design.drawable].
type filler func(counts bt.Counts, drawn []int64)

// newFiller returns a filler for one goroutine.
func (d *design) newFiller() filler {
	if d.portions == nil {
		return func(counts bt.Counts, drawn []int64) { fill(&d.categories, counts, drawn) }
	}
	votes := make([]float64, len(d.categories.count))
	return func(counts bt.Counts, drawn []int64) {
		d.portions.sum(votes, drawn)
		fill(&d.categories, counts, votes)
	}
}

// sum sets the discounted votes of each category.
func (p *drawnPortions) sum(votes []float64, drawn []int64) {
	clear(votes)
	start := 0
	for _, run := range p.runs {
		categories := p.categories[start:run.end]
		for i, n := range drawn[start:][:len(categories)] {
			votes[categories[i]] += float64(n) * run.discount
		}
		start = run.end
	}
}
