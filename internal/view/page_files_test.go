package view

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/btrank/btrank/internal/lists"
)

func TestThePageJoinsEachOfItsFilesOnce(t *testing.T) {
	entries, err := pageFiles.ReadDir("page")
	if err != nil {
		t.Fatal(err)
	}
	files := lists.Map(entries, func(entry fs.DirEntry) string { return entry.Name() })
	joined := slices.Sorted(slices.Values(slices.Concat(pageStyles, pageScripts, []string{"page.html"})))
	if !slices.Equal(joined, files) {
		t.Errorf("the page joins %q, but its folder holds %q", joined, files)
	}
}
