//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"testing"
)

const saveInEveryFormat = `
import os, sys, duckdb, polars as pl, pyarrow as pa, pyarrow.csv, pyarrow.feather, pyarrow.parquet
os.chdir(sys.argv[2])
table = pa.csv.read_csv(sys.argv[1], convert_options=pa.csv.ConvertOptions(strings_can_be_null=True))
pa.parquet.write_table(table, "pyarrow.parquet", row_group_size=1000)
pa.feather.write_feather(table, "pyarrow.feather", chunksize=1000)
with pa.output_stream("pyarrow.arrows.gz") as out, pa.ipc.new_stream(out, table.schema) as writer:
    writer.write_table(table)
frame = pl.DataFrame(table).with_columns(pl.col("winner", "language").cast(pl.Categorical))
frame.write_parquet("polars.parquet", row_group_size=1000)
frame.write_ipc("polars.arrow", compression="lz4")
frame.write_ipc_stream("polars.arrows")
duckdb.from_arrow(table).create_view("votes")
duckdb.sql("COPY votes TO 'duckdb.parquet'")
duckdb.sql("COPY votes TO 'duckdb-v2.parquet' (parquet_version v2, compression zstd)")
`

func TestEveryWritersFileGivesTheBoardsOfTheCSV(t *testing.T) {
	votes, folder := writeVotes(t), t.TempDir()
	python(t, saveInEveryFormat, votes, folder)
	files, err := os.ReadDir(folder)
	if err != nil || len(files) != 8 {
		t.Fatalf("got files %v, error %v", files, err)
	}
	want := boards(t, votes)
	for _, file := range files {
		checkBoards(t, want, filepath.Join(folder, file.Name()))
	}
}

func TestOthersReadACountsFile(t *testing.T) {
	votes, counts := writeVotes(t), filepath.Join(t.TempDir(), "counts.parquet")
	leaderboard(t, "count", votes, "-o", counts)
	checkBoards(t, boards(t, votes), counts)
	python(t, `
import sys, duckdb, polars as pl, pyarrow.parquet as pq
assert pq.read_metadata(sys.argv[1]).metadata[b"btrank.schema"] == b"btrank.counts/2"
assert sum(pq.read_table(sys.argv[1])["count"].to_pylist()) == 6000
assert pl.read_parquet(sys.argv[1])["count"].sum() == 6000
assert duckdb.read_parquet(sys.argv[1]).sum('"count"').fetchone() == (6000,)
`, counts)
}

func TestDuckDBQuery(t *testing.T) {
	votes, counts := writeVotes(t), filepath.Join(t.TempDir(), "counts.parquet")
	query := leaderboard(t, "sql", "--dialect", "duckdb", "--table", "Arena.my votes",
		"--columns", "a=left side,count=count,language=state.code.language", "--by", "language,topic")
	python(t, `
import sys, duckdb
duckdb.read_csv(sys.argv[1], all_varchar=True).create_view("raw")
duckdb.sql('''CREATE SCHEMA "Arena"; CREATE VIEW "Arena"."my votes" AS SELECT model_a COLLATE NOCASE AS "left side",
    model_b, winner, {'code': {'language': language}} AS state, topic, n::INTEGER AS "count" FROM raw''')
duckdb.sql(f"COPY ({sys.argv[2]}) TO '{sys.argv[3]}'")
`, votes, query, counts)
	checkBoards(t, boards(t, votes, "--columns", "count=n"), counts)
}

func TestSQLiteQuery(t *testing.T) {
	votes, counts := writeVotes(t), filepath.Join(t.TempDir(), "counts.csv")
	query := leaderboard(t, "sql", "--dialect", "sqlite", "--table", "votes", "--by", "language,topic")
	python(t, `
import csv, sqlite3, sys
db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE votes (model_a TEXT COLLATE NOCASE, model_b, winner, language, topic, n, task, account)")
rows = list(csv.reader(open(sys.argv[1], encoding="utf-8")))[1:]
db.executemany("INSERT INTO votes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
result = db.execute(sys.argv[2])
with open(sys.argv[3], "w", encoding="utf-8") as out:
    csv.writer(out).writerows([[column[0] for column in result.description], *result])
`, votes, query, counts)
	checkBoards(t, boards(t, votes), counts)
}
