//go:build integration

package integration

import (
	"path/filepath"
	"testing"
)

func TestCountsThatOthersFilteredStillOpen(t *testing.T) {
	votes, folder := writeVotes(t), t.TempDir()
	leaderboard(t, "count", votes, "-o", filepath.Join(folder, "counts.parquet"))
	python(t, `
import os, sys, duckdb, pandas as pd, polars as pl, pyarrow.parquet as pq
os.chdir(sys.argv[1])
metadata = {key.decode(): value.decode() for key, value in pq.read_metadata("counts.parquet").metadata.items()}
games = [("topic", "=", "games")]
pq.write_table(pq.read_table("counts.parquet", filters=games), "pyarrow.parquet")
assert b"btrank.sha256" in pq.read_metadata("pyarrow.parquet").metadata
pd.read_parquet("counts.parquet", filters=games).to_parquet("pandas.parquet")
pl.read_parquet("counts.parquet").filter(topic="games").write_parquet("polars.parquet", metadata=metadata)
duckdb.sql(f"COPY (FROM 'counts.parquet' WHERE topic = 'games') TO 'duckdb.parquet' (KV_METADATA {metadata})")
`, folder)
	want := boards(t, votes, "--where", "topic=games")
	for _, writer := range []string{"pyarrow", "pandas", "polars", "duckdb"} {
		checkBoards(t, want, filepath.Join(folder, writer+".parquet"))
	}
}
