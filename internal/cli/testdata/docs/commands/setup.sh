leaderboard people.csv --by none -o yesterday.json
leaderboard votes.csv --by none --cluster none -o today.json
leaderboard votes.csv -o board.json
