"""What a user would do in place of `leaderboard count`: count_baseline.py VOTES.csv OUT.parquet. Needs duckdb."""

import sys

import duckdb

if __name__ == "__main__":
    columns = "model_a, model_b, winner, language, environment, topic"
    counts = duckdb.read_csv(sys.argv[1]).aggregate(f"{columns}, count(*) AS count", columns)
    counts.order(columns).to_parquet(sys.argv[2])
