package rows

import "github.com/btrank/btrank/leaderboard/types"

// Error is a fault at a known place in a table.
type Error = types.RowError
