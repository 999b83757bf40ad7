package compat

import (
	"io"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/report"
)

// The audit is that of the tally, whose votes are simulated.
const savedAudit, savedVoters = "v1-audit/audit.json", "v2-voters/voters.tally"

func TestSavedAuditOpensWhole(t *testing.T) {
	checkHolds(t, savedAudit, asJSON(t, report.Audit(open(t, savedAudit, audit.ReadResult))), open(t, savedAudit, decode), 0)
	for _, format := range []report.Format{report.FormatTable, report.FormatCSV, report.FormatHTML} {
		if err := open(t, savedAudit, report.Read).Write(io.Discard, format, report.Options{}); err != nil {
			t.Errorf("as %s: %v", format, err)
		}
	}
	if banned := open(t, savedAudit, audit.ReadBan); len(banned) != 13 {
		t.Errorf("as a ban it lists %q", banned)
	}
}

func TestSavedVotersGiveTheirAudit(t *testing.T) {
	result, err := audit.Run(t.Context(), open(t, savedVoters, leaderboard.ReadTally), audit.Options{Gap: 20})
	if err != nil {
		t.Fatal(err)
	}
	// The saved audit took the votes to be independent, and settled a lead by a single look.
	want := open(t, savedAudit, decode).(map[string]any)
	lead := want["lead"].(map[string]any)
	for _, key := range []string{"gap_std_error", "ahead", "contenders", "more_votes"} {
		delete(lead, key)
	}
	delete(lead["fragility"].(map[string]any), "gap_std_error")
	checkHolds(t, savedVoters, asJSON(t, report.Audit(result)), want, 1e-6)
}
