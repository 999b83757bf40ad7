package cli

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/btrank/btrank/leaderboard"
)

// readFrozen opens the file of --frozen: a saved result if it is named as JSON, and otherwise a table.
func (s *session) readFrozen(ctx context.Context, path string) (*leaderboard.Result, error) {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return readSaved(s, path, leaderboard.ReadResult)
	}
	return leaderboard.ReadFrozen(ctx, s.files().Open(path))
}
