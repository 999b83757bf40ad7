package votesql_test

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"os"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votesql"
)

// This needs a server, and a driver such as github.com/jackc/pgx/v5/stdlib.
func ExampleTable_Source() {
	db, err := sql.Open("pgx", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	source := votesql.Table{Name: "arena.votes", Dialect: votesql.Postgres}.Source(db)

	tally := leaderboard.NewTally(leaderboard.TallyOptions{By: []string{"language"}})
	if err := tally.Read(context.Background(), source, leaderboard.ReadOptions{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally.Votes(), "votes")
}

func ExampleTable_Query() {
	table := votesql.Table{Name: "arena.votes", Dialect: votesql.Postgres}
	query, err := table.Query(votesql.QueryOptions{Columns: map[string]string{"winner": "verdict"}, By: []string{"language"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(query)
	// Output:
	// SELECT
	//   COALESCE(CAST(t."model_a" AS text), '') COLLATE "C" AS "model_a",
	//   COALESCE(CAST(t."model_b" AS text), '') COLLATE "C" AS "model_b",
	//   COALESCE(CAST(t."verdict" AS text), '') COLLATE "C" AS "winner",
	//   COALESCE(CAST(t."language" AS text), '') COLLATE "C" AS "language",
	//   COUNT(*) AS "count"
	// FROM "arena"."votes" t
	// GROUP BY 1, 2, 3, 4
}
