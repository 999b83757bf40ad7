//go:build unix

package votefile

import (
	"io/fs"
	"syscall"
)

// inode returns the file's number on its device, or 0 if that is unknown.
func inode(info fs.FileInfo) uint64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ino
	}
	return 0
}
