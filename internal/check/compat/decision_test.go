package compat

import (
	"io"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/report"
)

// All three are of the built-in simulated sample.
func TestSavedDecisionsAndFrozenBoardsOpenWhole(t *testing.T) {
	const best, gate, frozen = "v1-decision/best.json", "v1-decision/gate.json", "v1-decision/frozen.json"
	for name, document := range map[string]*report.Document{
		best:   report.Decision(open(t, best, decide.ReadResult)),
		gate:   report.Decision(open(t, gate, decide.ReadResult)),
		frozen: report.Leaderboard(open(t, frozen, leaderboard.ReadResult)),
	} {
		checkHolds(t, name, asJSON(t, document), open(t, name, decode), 0)
		for _, format := range []report.Format{report.FormatTable, report.FormatCSV, report.FormatHTML} {
			if err := open(t, name, report.Read).Write(io.Discard, format, report.Options{}); err != nil {
				t.Errorf("%s as %s: %v", name, format, err)
			}
		}
	}
}
