package bootstrap

import (
	"math"
	"math/bits"

	"github.com/btrank/btrank/bootstrap/internal/alias"
)

const (
	maxTabled = 2048 // counts above this are drawn by rejection
	// A table pays for itself if it has at most this many entries for each category that shares it.
	entriesPerCategory = 256
	// Beyond this many entries in all, tables miss the cache and gain little.
	maxEntries = 1 << 18
)

// poissonCategories draws a Poisson count for each category. Categories with equal counts share an alias table.
type poissonCategories struct {
	tables  []alias.Table // one for each category; the zero table always gives 0
	entries []uint64      // the tables, end to end
	others  []untabled
}

type untabled struct {
	category int
	rejection
}

func newPoissonCategories(counts []int64, rate float64) *poissonCategories {
	var sharers [maxTabled + 1]int32
	for _, count := range counts {
		if count <= maxTabled {
			sharers[count]++
		}
	}
	var byCount [maxTabled + 1]alias.Table
	entries, widest, tabled := 1, 0, int(sharers[0])
	for count := 1; count <= maxTabled; count++ {
		if categories := int(sharers[count]); categories > 0 {
			low, size := tableRange(rate * float64(count))
			if size <= entriesPerCategory*categories && entries+size <= maxEntries {
				byCount[count] = alias.Table{Start: uint32(entries), Mask: uint16(size - 1), Low: uint16(low)}
				entries, widest, tabled = entries+size, max(widest, size), tabled+categories
			}
		}
	}

	p := &poissonCategories{tables: make([]alias.Table, len(counts)), entries: make([]uint64, entries)}
	p.others = make([]untabled, 0, len(counts)-tabled)
	mass := make([]float64, widest)
	for count, t := range byCount {
		if t != (alias.Table{}) {
			fillTable(p.entries[t.Start:][:t.Mask+1], mass, rate*float64(count), int(t.Low))
		}
	}
	for category, count := range counts {
		if count <= maxTabled && (count == 0 || byCount[count] != alias.Table{}) {
			p.tables[category] = byCount[count]
		} else {
			p.others = append(p.others, untabled{category, newRejection(rate * float64(count))})
		}
	}
	return p
}

// draw fills into, and returns its sum.
func (p *poissonCategories) draw(random *alias.Stream, into []int64) (sum int64) {
	sum = alias.Draw(random, into, p.tables, p.entries)
	for i := range p.others {
		other := &p.others[i]
		into[other.category] = other.draw(random)
		sum += into[other.category]
	}
	return sum
}

// tableRange returns a range of values outside which a Poisson variable falls less than once in 2^64 draws.
func tableRange(mean float64) (low, size int) {
	spread := 9.5 * math.Sqrt(mean)
	low = int(max(0, mean-spread))
	return low, 1 << bits.Len(uint(int(mean+spread+20)-low))
}

// fillTable builds an alias table by Vose's method. mass is scratch space.
func fillTable(entries []uint64, mass []float64, mean float64, low int) {
	mass = mass[:len(entries)]
	total := 0.0
	for i, chance := 0, 1.0; i < len(mass); i++ {
		mass[i] = chance
		total += chance
		chance *= mean / float64(low+i+1)
	}
	var stacks [2][1 << alias.Bits]uint16
	light, heavy := stacks[0][:0], stacks[1][:0]
	for i := range mass {
		entries[i] = uint64(i) // its own alias, until it is given another
		mass[i] *= float64(len(mass)) / total
		if mass[i] < 1 {
			light = append(light, uint16(i))
		} else {
			heavy = append(heavy, uint16(i))
		}
	}
	for len(light) > 0 && len(heavy) > 0 {
		l, h := light[len(light)-1], heavy[len(heavy)-1]
		light = light[:len(light)-1]
		entries[l] = uint64(int64(mass[l]*(1<<53)))<<alias.Bits | uint64(h)
		mass[h] -= 1 - mass[l]
		if mass[h] < 1 {
			heavy, light = heavy[:len(heavy)-1], append(light, h)
		}
	}
}
