package cli

import (
	"context"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/rows"
)

func TestBarShowsBeforeOnePercentIsDone(t *testing.T) {
	var out strings.Builder
	if err := newBar(&out, "resampling", 1_000_000).Set64(1); err != nil || !strings.Contains(out.String(), "resampling   0%") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestSpinnerTurnsWhileASourceIsSilent(t *testing.T) {
	turned, stop := context.WithCancel(t.Context())
	silent := rows.NewSource(func(context.Context, rows.Hint, func(*rows.Table) error) error {
		<-turned.Done()
		return nil
	})
	turns := int64(0)
	source := spinning(silent, func(done, _ int64) {
		turns = done
		stop()
	})
	if err := rows.Each(t.Context(), source, rows.Hint{}, nil); err != nil || turns == 0 {
		t.Errorf("%d turns, %v", turns, err)
	}
}
