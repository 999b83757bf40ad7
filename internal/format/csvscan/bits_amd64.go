//go:build !purego

package csvscan

import "golang.org/x/sys/cpu"

func hasVectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT }

func classify(out []classes, data []byte, delimiter byte) {
	if hasVectors() {
		classifyAVX2(out, data[:len(out)*wordBytes], delimiter)
	} else {
		classifyPortable(out, data, delimiter)
	}
}

// flatten needs room in out for every set bit, and flattenSlack more.
func flatten(out []uint32, bitmap []uint64) {
	if hasVectors() {
		flattenBMI(out, bitmap)
	} else {
		flattenPortable(out, bitmap)
	}
}

//go:noescape
func classifyAVX2(out []classes, data []byte, delimiter byte)

//go:noescape
func flattenBMI(out []uint32, bitmap []uint64)
