//go:build unix

package outfile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a file the group and the owner of an old one, as far as the user may.
// They are set apart, since any member may set the group, but only root the owner.
func copyOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
}
