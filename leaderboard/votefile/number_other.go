//go:build !unix

package votefile

import "io/fs"

func fileNumber(fs.FileInfo) uint64 { return 0 }
