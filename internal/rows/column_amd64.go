//go:build !purego

package rows

import "golang.org/x/sys/cpu"

func (c *Column) lookUp(data []byte, spans []Span, codes []uint32) int {
	if cpu.X86.HasAVX2 {
		return lookUpAVX2(c, data, spans, codes[:len(spans)])
	}
	return c.lookUpPortable(data, spans, codes)
}

// lookUpAVX2 is [Column.lookUpPortable] with each key in one register.
//
//go:noescape
func lookUpAVX2(c *Column, data []byte, spans []Span, codes []uint32) int
