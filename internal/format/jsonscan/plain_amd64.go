//go:build !purego

package jsonscan

// skipPlain is [skipPlainPortable] in SSE2, which every amd64 processor has.
//
//go:noescape
func skipPlain(data []byte, i int) int
