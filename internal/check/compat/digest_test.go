package compat

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/votearrow"
	"github.com/btrank/btrank/leaderboard/votefile"
)

func TestSavedDigestIsChecked(t *testing.T) {
	read := func(data []byte) (*leaderboard.Tally, error) {
		var tally leaderboard.Tally
		files := votefile.Options{Formats: []votefile.Format{votearrow.Format()}}
		err := tally.Read(t.Context(), files.FromReader("counts", bytes.NewReader(data)), leaderboard.ReadOptions{})
		return &tally, err
	}
	const name = "v1-digest/counts.parquet"
	data := open(t, name, io.ReadAll)
	tally, err := read(data)
	if err != nil {
		t.Fatal(err)
	}
	want := open(t, "v1/plain.json", decode).(map[string]any)
	checkHolds(t, name, asJSON(t, report.Leaderboard(rank(t, tally, estimateAlone)))["boards"], want["boards"], 1e-6)

	data[len(data)/4] ^= 1
	if _, err := read(data); err == nil || !strings.Contains(err.Error(), "digest") {
		t.Errorf("with a flipped bit, got %v", err)
	}
}
