package votearrow_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard"
)

func TestNoFlippedBitChangesWrittenCounts(t *testing.T) {
	whole := write(t, &leaderboard.Table{Schema: leaderboard.CountsSchema, Columns: []leaderboard.Column{
		{Name: "model_a", Texts: []string{"ash", "birch", "ash"}},
		{Name: "weight", Numbers: []float64{1, 0.5, 2}},
		{Name: "count", Integers: []int64{30, 10, 7}},
	}})
	names := []string{"model_a", "weight", "count"}
	want := must(scan(sourceOf(whole), 1, wantsOf(names...)))
	for bit := range 8 * len(whole) {
		damaged := bytes.Clone(whole)
		damaged[bit/8] ^= 1 << (bit % 8)
		var header []string
		err := rows.Each(t.Context(), sourceOf(damaged), rows.Hint{}, func(table *rows.Table) error {
			header = table.Columns
			return nil
		})
		if err != nil {
			continue
		}
		got, err := scan(sourceOf(damaged), 1, wantsOf(header...))
		if err == nil && (!slices.Equal(header, names) || !slices.EqualFunc(got, want, slices.Equal)) {
			t.Errorf("bit %d of byte %d gives %q %q", bit%8, bit/8, header, got)
		}
	}

	_, err := scan(sourceOf(bytes.ReplaceAll(whole, []byte("birch"), []byte("larch"))), 1, wantsOf("count"))
	checkError(t, err, "votes.bin", "does not match the digest")
}
