//go:build !unix

package votefile

import "io/fs"

func inode(fs.FileInfo) uint64 { return 0 }
