//go:build !amd64 || purego

package jsonscan

func skipPlain(data []byte, i int) int { return skipPlainPortable(data, i) }
