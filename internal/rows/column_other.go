//go:build !amd64 || purego

package rows

func (c *Column) lookUp(data []byte, spans []Span, codes []uint32) int {
	return c.lookUpPortable(data, spans, codes)
}
