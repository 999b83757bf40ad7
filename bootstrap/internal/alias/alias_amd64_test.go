//go:build !purego

package alias

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomTables(n int) ([]Table, []uint64) {
	rng := rand.New(rand.NewPCG(uint64(n), 1))
	tables, entries := make([]Table, n), make([]uint64, 4<<Bits)
	for i := range tables {
		tables[i] = Table{rng.Uint32N(3 << Bits), 1<<rng.IntN(Bits+1) - 1, uint16(rng.Uint32())}
	}
	for i := range entries {
		entries[i] = rng.Uint64()
	}
	return tables, entries
}

func TestAssemblyDrawsThePortableNumbers(t *testing.T) {
	if !useAVX2 {
		t.Skip("the processor has no AVX2")
	}
	defer func() { useAVX2 = true }()
	for n := 0; n < 1100; n += 1 + n/20 {
		tables, entries := randomTables(n)
		// Some chances lie exactly at the number that will be drawn, and some just above it.
		peek := Stream(n)
		for i, table := range tables[:min(n, 40)] {
			r := peek.Next()
			entries[uint64(table.Start)+r&uint64(table.Mask)] = r&^mask + uint64(i)*100
		}
		var results [2][]int64
		for i := range results {
			useAVX2 = i == 0
			random, values := Stream(n), make([]int64, n)
			sum := Draw(&random, values, tables, entries)
			results[i] = append(values, sum, int64(random))
		}
		if !slices.Equal(results[0], results[1]) {
			t.Fatalf("%d tables: the assembly gives %v, and Go %v", n, results[0], results[1])
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	const n = 25_000
	tables, entries := randomTables(n)
	random, values := Stream(1), make([]int64, n)
	for b.Loop() {
		Draw(&random, values, tables, entries)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/table")
}
