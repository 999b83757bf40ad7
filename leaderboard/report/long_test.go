package report_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/report"
)

func TestTooManyRowsToDrawAreRefused(t *testing.T) {
	draws, pairs := pairingResult(""), manyBoards(1001, 2)
	draws.Draws = make([]pairing.Pair, limit.DrawnRows+1)
	onEach := make([]leaderboard.HeadToHead, limit.DrawnRows/1000)
	for i := range pairs.Boards {
		pairs.Boards[i].HeadToHead = onEach
	}
	for format, document := range map[report.Format]*report.Document{
		report.FormatTable: report.Pairs(draws),
		report.FormatHTML:  report.Leaderboard(pairs),
	} {
		var out bytes.Buffer
		if err := document.Write(&out, format, report.Options{}); !errors.Is(err, leaderboard.ErrLimit) || out.Len() > 0 {
			t.Errorf("%s: wrote %d bytes, with error %v", format, out.Len(), err)
		}
	}
	write(t, report.Leaderboard(pairs), report.FormatSVG, report.Options{}) // a plot holds no pairs
}
