package rows

// Batch is a run of consecutive rows. A worker owns one and refills it.
type Batch struct {
	Len     int      // the number of rows, each with one code in every column
	Columns []Column // as in [Request.Columns]

	// Row i stands at position Base + Offsets[i], or Base + i if Offsets is empty.
	// Positions count from 1, in the table's Unit.
	Base    int64
	Offsets []int32

	// Repeats says how many equal rows each row stands for. It is empty unless the table is Grouped.
	Repeats []int64

	// Bad holds the rows, not counted in Len, that the format could not take apart although it
	// could find their end. Their Err should be a [Fault].
	Bad []*Error
}

// NewBatch returns an empty batch of the wanted columns.
func NewBatch(wants []Want) *Batch {
	batch := &Batch{Columns: make([]Column, len(wants))}
	for i, want := range wants {
		batch.Columns[i].distinct = want.Distinct
		batch.Columns[i].onTrial = want.MayBeDistinct
	}
	return batch
}

// Reset empties the batch for the rows that start at position base. Codes that were handed out
// before stay valid only while their column's [Column.Epoch] is unchanged.
func (b *Batch) Reset(base int64) {
	b.Len, b.Base = 0, base
	b.Offsets, b.Repeats, b.Bad = b.Offsets[:0], b.Repeats[:0], b.Bad[:0]
	for i := range b.Columns {
		b.Columns[i].reset()
	}
}

// Position returns the line or row number of a row.
func (b *Batch) Position(row int) int64 {
	if len(b.Offsets) == 0 {
		return b.Base + int64(row)
	}
	return b.Base + int64(b.Offsets[row])
}

// Times returns how many rows of the table a row of the batch stands for.
func (b *Batch) Times(row int) int64 {
	if len(b.Repeats) == 0 {
		return 1
	}
	return b.Repeats[row]
}
