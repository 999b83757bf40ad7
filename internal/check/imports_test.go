package check

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	module    = "github.com/btrank/btrank/"
	utilities = " cell components lists message parallel jsondoc types"
)

// mayImport gives each entry of internal, in the order of the pipeline, and what else of the module it may import.
var mayImport = map[string]string{
	"format":   "rows" + utilities,
	"rows":     utilities,
	"votes":    "rows tally reading" + utilities,
	"tally":    utilities,
	"estimate": "tally bt bootstrap" + utilities,
	"view":     utilities,
	"cli":      "leaderboard reading bt bootstrap format rows votes tally estimate view" + utilities,
	"check":    "leaderboard reading bt bootstrap format rows votes tally estimate view cli" + utilities,

	"cell":       "message types",
	"message":    "cell lists",
	"components": "lists",
	"lists":      "",
	"parallel":   "",
	"version":    "",
	"jsondoc":    "cell message",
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
// The packages of shared types count as entries of their own.
func entryOf(path string) string {
	if path == "leaderboard/types" || path == "leaderboard/reading" {
		return filepath.Base(path)
	}
	entry, _, _ := strings.Cut(strings.TrimPrefix(path, "internal/"), "/")
	return entry
}
