package votearrow

import "github.com/apache/arrow/go/v17/arrow/memory"

// recycler is an allocator that hands out its largest freed buffer again. Each column chunk asks for one of the
// same size, and that garbage would have the collector scan the whole table several times. It is for one goroutine.
type recycler struct {
	memory.GoAllocator
	spare []byte
}

func (r *recycler) Allocate(size int) []byte {
	if size != len(r.spare) {
		return r.GoAllocator.Allocate(size)
	}
	buffer := r.spare
	r.spare = nil
	clear(buffer)
	return buffer
}

func (r *recycler) Free(buffer []byte) {
	if len(buffer) > len(r.spare) {
		r.spare = buffer
	}
}
