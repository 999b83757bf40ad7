//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"testing"
)

// save writes text to a new file, and returns its path.
func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
