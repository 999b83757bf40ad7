package check

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	module      = "github.com/btrank/btrank/"
	mostEntries = 13
	utilities   = " cell message parallel jsondoc"
)

// mayImport gives each entry of internal, in the order of the pipeline, and what else of the module it may import.
var mayImport = map[string]string{
	"format":   "rows" + utilities,
	"rows":     utilities,
	"votes":    "rows tally" + utilities,
	"tally":    utilities,
	"estimate": "tally bt bootstrap" + utilities,
	"view":     utilities,
	"cli":      "leaderboard bt bootstrap format rows votes tally estimate view" + utilities,
	"check":    "leaderboard bt bootstrap format rows votes tally estimate view cli" + utilities,

	"cell":     "",
	"message":  "cell",
	"parallel": "",
	"jsondoc":  "cell message",
}

func TestInternalHasFewEntries(t *testing.T) {
	entries, err := os.ReadDir("..")
	if err != nil {
		t.Fatal(err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
	if len(entries) > mostEntries {
		t.Errorf("internal has %d entries, and may have %d", len(entries), mostEntries)
	}
	for _, entry := range entries {
		if _, known := mayImport[entry.Name()]; !known {
			t.Errorf("internal/%s has no place in mayImport", entry.Name())
		}
	}
}

// Files for every platform and build tag count. Tests may import what they like.
func TestImportsFollowThePipeline(t *testing.T) {
	t.Chdir("..")
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from := entryOf(filepath.ToSlash(path))
		allowed := append(strings.Fields(mayImport[from]), from)
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			if ours && !slices.Contains(allowed, entryOf(imported)) {
				t.Errorf("internal/%s may not import %s", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// entryOf returns the first folder of a path, below internal if it is there.
func entryOf(path string) string {
	entry, _, _ := strings.Cut(strings.TrimPrefix(path, "internal/"), "/")
	return entry
}
