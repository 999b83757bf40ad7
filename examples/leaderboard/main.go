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
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/btrank/btrank/internal/cli"
)

func main() {
	delayFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// delayFirstCollection lets the heap reach 16 MB, not 4, before the collector first runs.
// A small job then never pays for it, and a large one uses no more memory than before.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(400)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}
