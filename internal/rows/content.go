package rows

import "context"

// Content tells a file by its bytes, after any decompression, whatever its name.
// It is filled in once the visit of its table has returned.
type Content struct {
	// Sketch hashes the length and the first bytes. It costs nothing, and rules out nearly every other file.
	Sketch uint64
	// Digest returns XXH3's 128 bits of all the bytes, in hexadecimal. It may read the file again.
	Digest func(context.Context) (string, error)
}
