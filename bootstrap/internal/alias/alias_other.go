//go:build !amd64 || purego

package alias

func drawFast(Stream, []int64, []Table, []uint64) (done int, sum int64) { return 0, 0 }
