package cell

import "bytes"

// Sector is the smallest piece of a file that a crash or a failing disk leaves filled with NUL bytes.
const Sector = 512

// Zeroed is the fault of a row with a run of NUL bytes.
var Zeroed = &Fault{
	Cause: "NUL bytes",
	Advice: "a run of them means that the file is damaged here, and may have lost rows; " +
		"copy it again, or leave such rows out with {SkipBadRows}",
}

var zeros = make([]byte, Sector)

// HoldsZeroedSector reports whether data has a run of at least [Sector] NUL bytes. Without one it is very quick.
func HoldsZeroedSector(data []byte) bool {
	for i := Sector - 1; i < len(data); i += Sector {
		if data[i] == 0 && bytes.Contains(data[i+1-Sector:min(i+Sector, len(data))], zeros) {
			return true
		}
	}
	return false
}

// IsZeroed reports whether a name has a run of NUL bytes other than the padding that fixed-width exports end it with.
func IsZeroed(name []byte) bool {
	return bytes.Contains(bytes.TrimRight(name, "\x00 "), zeros[:2]) || HoldsZeroedSector(name)
}
