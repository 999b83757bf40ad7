//go:build integration

package votefile_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/btrank/btrank/leaderboard/votefile"
)

func TestFilesFromPandasAndOpenpyxl(t *testing.T) {
	script, err := filepath.Abs("testdata/write_files.py")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if output, err := exec.CommandContext(t.Context(), "python3", script).CombinedOutput(); err != nil {
		t.Fatalf("this test needs python3 with pandas and openpyxl: %v\n%s", err, output)
	}

	paths, err := filepath.Glob("votes-*")
	if err != nil || len(paths) != 16 {
		t.Fatalf("%q, %v", paths, err)
	}
	for _, path := range paths {
		found, err := readAll(t.Context(), votefile.Open(path))
		if err != nil || len(found) != 2 || !slices.Equal(found[0].Cells, []string{`x, "the" first`, "007", "a"}) ||
			!slices.Equal(found[1].Cells, []string{"模型", "z", "tie"}) {
			t.Errorf("%s: %v, %v", path, found, err)
		}
	}
	for _, path := range []string{"types-1900.xlsx", "types-1904.xlsx"} {
		expect(t, votefile.Open(path), "2:2024-08-14/2024-08-14T09:30:00/18:05:00 3:true/0.123456789012/42")
	}
}
