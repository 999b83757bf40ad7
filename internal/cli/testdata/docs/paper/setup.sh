leaderboard people.jsonl -o people.json
leaderboard with_execution.jsonl -o judge.json
