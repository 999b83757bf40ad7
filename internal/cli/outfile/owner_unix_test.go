//go:build unix

package outfile

import (
	"os"
	"slices"
	"syscall"
	"testing"
)

func TestAFileKeepsItsGroupAndPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	groups, err := os.Getgroups()
	must(t, err)
	if os.Geteuid() == 0 {
		groups = append(groups, 4242)
	}
	groups = slices.DeleteFunc(groups, func(group int) bool { return group == os.Getegid() })
	if len(groups) == 0 {
		t.Skip("the user has only one group")
	}
	must(t, os.WriteFile("page", nil, 0o600), os.Chmod("page", 0o640), os.Chown("page", -1, groups[0]))
	must(t, Commit([]*Draft{draft(t, find(t, "page"))}))
	info := stat("page")
	if group := int(info.Sys().(*syscall.Stat_t).Gid); group != groups[0] || info.Mode().Perm() != 0o640 {
		t.Errorf("group %d and mode %v, want %d and -rw-r-----", group, info.Mode(), groups[0])
	}
}
