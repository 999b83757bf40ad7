package votefile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/votefile"
)

func TestCheckSeesEveryFileBeforeAnyIsRead(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("logs", 0o700); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"logs/a.csv", "logs/index.html", "last.csv"} {
		if err := os.WriteFile(path, []byte("a,b\n1,2\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var seen []string
	refused := errors.New("refused")
	options := votefile.Options{Check: func(path string, info fs.FileInfo) error {
		seen = append(seen, filepath.ToSlash(path))
		if info.Name() == "last.csv" {
			return refused
		}
		return nil
	}}
	err := rows.Each(t.Context(), options.Open("logs", "*.csv"), rows.Hint{}, func(table *rows.Table) error {
		return errors.New(table.Name + " was read")
	})
	if !errors.Is(err, refused) || !slices.Equal(seen, []string{"logs", "logs/a.csv", "last.csv"}) {
		t.Errorf("saw %q, and got %v", seen, err)
	}
}
