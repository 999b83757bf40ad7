package rows

// Memo remembers what each text of one column means. The zero Memo is empty.
type Memo[T any] struct {
	values []T
	epoch  int
}

// Update parses the texts that are new to the column, and returns the meaning of every code.
// It also sees texts that stand only in filtered rows, and parse must not keep its argument.
func (m *Memo[T]) Update(column *Column, parse func(text []byte) T) []T {
	if m.epoch != column.Epoch() {
		m.values, m.epoch = m.values[:0], column.Epoch()
	}
	for code := len(m.values); code < column.Size(); code++ {
		m.values = append(m.values, parse(column.Text(uint32(code))))
	}
	return m.values
}
