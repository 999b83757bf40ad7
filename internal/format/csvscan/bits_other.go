//go:build !amd64 || purego

package csvscan

func classify(out []classes, data []byte, delimiter byte) { classifyPortable(out, data, delimiter) }

func flatten(out []uint32, bitmap []uint64) { flattenPortable(out, bitmap) }
