//go:build !purego

package alias

import "golang.org/x/sys/cpu"

const lanes = 4

var useAVX2 = cpu.X86.HasAVX2

// drawFast draws from as many tables as fill its registers.
func drawFast(random Stream, into []int64, tables []Table, entries []uint64) (done int, sum int64) {
	done = len(tables) &^ (lanes - 1)
	if !useAVX2 || done == 0 {
		return 0, 0
	}
	var states [lanes]Stream
	for i := range states {
		states[i] = random + Stream(i+1)*golden
	}
	var sums [lanes]int64
	drawAVX2(&sums, &states, &into[0], &tables[0], &entries[0], done)
	return done, sums[0] + sums[1] + sums[2] + sums[3]
}

//go:noescape
func drawAVX2(sums *[lanes]int64, states *[lanes]Stream, into *int64, tables *Table, entries *uint64, n int)
