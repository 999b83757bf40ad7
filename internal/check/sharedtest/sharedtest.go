// Package sharedtest finds the reference data that some tests need and that the repository does not hold.
package sharedtest

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a file in the folder that BTRANK_SHARED names, and skips the test if it is unset.
func Path(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("BTRANK_SHARED")
	if folder == "" {
		t.Skip("needs reference data: set BTRANK_SHARED to its folder")
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}
