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
	"runtime/metrics"
	"syscall"

	"github.com/btrank/btrank/internal/cli"
)

func main() {
	paceCollector()
	// A signal that ends the run must let it remove its drafts.
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	status := cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// paceCollector lets the heap reach 16 MB, not 4, before the collector first runs, so that a small job never pays
// for it. After that a small heap may triple between collections, but a large one grows by 24 MB, an eighth, or
// half of what the collector has to scan.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
		afterNextCollection()
	}
}

func afterNextCollection() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
		metrics.Read(heap)
		live, scanned := heap[0].Value.Uint64(), heap[1].Value.Uint64()
		percent := 100 * max(24<<20, scanned/2) / max(live, 1)
		debug.SetGCPercent(int(min(max(percent, 12), 200)))
		afterNextCollection()
	}, struct{}{})
}
