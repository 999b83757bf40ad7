package estimate

import (
	"math/rand/v2"
	"slices"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/bt"
)

const (
	// With clusters, nearly every vote is a category, and looking up its cluster misses the cache.
	// So a batch of resamples is drawn together, and one look-up serves them all: a byte of a word for each.
	fullBatch = 8
	// Each resample of a batch has counts of its own, so batches need this many categories for each row.
	categoriesPerRow = 4
)

// samplers returns one sampler of the clusters, or else one of each group's categories.
func (d *design) samplers() ([]*bootstrap.Sampler, error) {
	strata := d.strata
	if d.Clusters > 0 {
		strata = [][]int64{slices.Repeat([]int64{1}, d.Clusters)}
	}
	var samplers []*bootstrap.Sampler
	for _, counts := range strata {
		sampler, err := bootstrap.NewSampler(counts)
		if err != nil {
			return nil, err
		}
		samplers = append(samplers, sampler)
	}
	return samplers, nil
}

// batched reports whether resamples are drawn in batches. That can change how weights round,
// so it must not depend on the workers; the size of a batch may.
func (d *design) batched() bool {
	return d.Clusters > 0 && len(d.categories.row) >= categoriesPerRow*len(d.A)
}

func (d *design) batchSize() int {
	if !d.batched() {
		return 1
	}
	return min(max(d.Plan.Resamples/max(d.Plan.Workers, 1), 1), fullBatch)
}

// redrawer draws the real votes of resamples. It is the scratch space of one goroutine.
type redrawer struct {
	*design
	samplers []*bootstrap.Sampler

	drawn, times []int64  // how often each category was drawn, and each cluster
	batchTimes   []uint64 // times, for each resample of a batch
}

// redraw sets the counts of each resample of a batch.
func (r *redrawer) redraw(batch []bt.Counts, rngs []*rand.Rand) {
	if r.batched() {
		r.drawClusters(rngs)
		r.categories.fillBatch(batch, r.batchTimes)
		return
	}
	c := &r.categories
	if r.drawn == nil {
		r.drawn = make([]int64, len(c.row)+1)
	}
	if r.Clusters > 0 {
		r.times = r.samplers[0].Draw(rngs[0], r.times)
		for i, cluster := range c.cluster {
			r.drawn[i] = c.count[i] * r.times[cluster]
		}
	} else {
		rest := r.drawn
		for _, sampler := range r.samplers {
			rest = rest[len(sampler.Draw(rngs[0], rest)):]
		}
	}
	if c.byKind != nil {
		c.fillByKind(batch[0], r.drawn)
	} else {
		c.fill(batch[0], r.drawn)
	}
}

// drawClusters sets batchTimes. The chance that a cluster is drawn more often than a byte can say is under 1/256!,
// or 10^-506.
func (r *redrawer) drawClusters(rngs []*rand.Rand) {
	if r.batchTimes == nil {
		r.batchTimes = make([]uint64, r.Clusters)
	}
	clear(r.batchTimes)
	for resample, rng := range rngs {
		r.times = r.samplers[0].Draw(rng, r.times)
		words, shift := r.batchTimes[:len(r.times)], 8*uint(resample)%64
		for cluster, times := range r.times {
			words[cluster] |= uint64(times) << shift
		}
	}
}

// batchSum adds up words of times. The even bytes and the odd go apart, so that each sum has 16 bits.
type batchSum struct{ even, odd uint64 }

const (
	evenBytes = 0x00ff00ff00ff00ff
	// mostSummed is how many votes a batchSum takes without any risk of overflow.
	mostSummed = 0xffff / 0xff
)

// fillBatch is fill for each resample of a batch, given the times of each cluster.
func (c *categories) fillBatch(batch []bt.Counts, times []uint64) {
	for _, counts := range batch {
		clearCounts(counts)
	}
	// Looking up a chunk in a loop of its own lets the processor overlap the cache misses.
	var words [1024]uint64
	for start := 0; start < len(c.row); start += len(words) {
		clusters := c.cluster[start:min(start+len(words), len(c.row))]
		for i, cluster := range clusters {
			words[i] = times[cluster]
		}
		for done := 0; done < len(clusters); {
			done += c.addRun(batch, start+done, words[done:len(clusters)])
		}
	}
}

// addRun adds some categories of one row to a batch, from first on, and returns their number.
func (c *categories) addRun(batch []bt.Counts, first int, words []uint64) (added int) {
	rows, kinds, counts := c.row[first:][:len(words)], c.kind[first:][:len(words)], c.count[first:][:len(words)]
	row := rows[0]
	if kinds[0] > droppedKind || counts[0] > mostSummed {
		for resample := range batch {
			times := int64(uint8(words[0] >> (8 * resample)))
			c.effects[kinds[0]].addTo(&batch[resample], row, float64(counts[0]*times))
		}
		return 1
	}

	var sums [droppedKind + 1]batchSum
	for room := int64(mostSummed); added < len(words); added++ {
		kind, count, word := uint32(kinds[added]), counts[added], words[added]
		room -= count
		if rows[added] != row || kind > droppedKind || room < 0 {
			break
		}
		sums[kind].even += word & evenBytes * uint64(count)
		sums[kind].odd += word >> 8 & evenBytes * uint64(count)
	}
	for kind, sum := range sums[:commonKinds] {
		for resample := range batch {
			c.effects[kind].addTo(&batch[resample], row, float64(uint16(sum.even)))
			sum = batchSum{even: sum.odd, odd: sum.even >> 16}
		}
	}
	return added
}
