// This program stores votes with time.Now through modernc's SQLite driver, and counts the recent ones.
// It is built in a module of its own, so that btrank does not require the driver.
package main

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"time"

	_ "modernc.org/sqlite"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votesql"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	db, err := sql.Open("sqlite", "votes.db")
	check(err)
	_, err = db.Exec("CREATE TABLE votes (model_a TEXT, model_b TEXT, winner TEXT, created_at DATETIME)")
	check(err)
	now, nepal := time.Now(), time.FixedZone("+0545", 345*60)
	for _, at := range []time.Time{now, now.Add(-time.Hour), now.In(nepal), now.Add(-time.Hour).In(nepal)} {
		_, err = db.Exec("INSERT INTO votes VALUES ('ash', 'birch', 'model_a', ?)", at)
		check(err)
	}
	var stored string
	check(db.QueryRow("SELECT CAST(created_at AS TEXT) FROM votes").Scan(&stored))

	var tally leaderboard.Tally
	recent := "created_at>" + now.Add(-time.Minute).UTC().Format(time.RFC3339)
	source := votesql.Table{Name: "votes", Dialect: votesql.SQLite}.Source(db)
	check(tally.Read(context.Background(), source, leaderboard.ReadOptions{Where: []string{recent}}))
	fmt.Println(tally.Votes(), "votes since", stored)
}
