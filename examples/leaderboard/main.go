// Leaderboard ranks models from pairwise votes.
//
//	leaderboard                      rank a simulated sample
//	leaderboard votes.csv            rank a file, overall and by slice
//	leaderboard votes.csv -o a.html  make a page
//	leaderboard --help               list the other commands and the flags
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/btrank/btrank/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}
