//go:build unix

// Benchmark times the leaderboard command against a tuned Python baseline, and prints the table of
// docs/performance.md. Run it from the top of the repository:
//
//	go run ./internal/check/benchmark [-runs N] [-data FOLDER] [-only TEXT]
//
// The python3 on PATH must have numpy and polars, for make_votes.py and baseline.py.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// job is one way of ranking one file. The baseline's options are the columns to slice by.
type job struct{ program, file, options string }

// goal is a row of the table: ours should take at most factor times as long as against.
type goal struct {
	name          string
	ours, against job
	factor        float64
	megabytes     float64 // the most memory, if not 0
	memoryFactor  float64 // the most memory as a multiple of against's, if not 0
}

const (
	slicedBy = "language environment topic"
	controls = "--control length,headers,lists,bold"
)

func sliced(file string) job            { return job{"btrank", file, ""} }
func overall(file, options string) job  { return job{"btrank", file, "--by none " + options} }
func baseline(file, columns string) job { return job{"baseline", file, columns} }

var goals = []goal{
	{"`paper`, 25 boards", sliced("paper.csv"), baseline("paper.csv", slicedBy), 1.0 / 20, 0, 0},
	{"`arena`, overall", overall("arena.csv", ""), baseline("arena.csv", ""), 1.0 / 8, 64, 0},
	{"`arena`, 25 boards", sliced("arena.csv"), baseline("arena.csv", slicedBy), 1.0 / 12, 150, 0},
	{"`arena10x`, overall", overall("arena10x.csv", ""), overall("arena.csv", ""), 10, 0, 1.2},
	{"`arena` as Parquet", overall("arena.parquet", ""), overall("arena.csv", ""), 2, 0, 0},
	{"`arena` as JSON Lines", overall("arena.jsonl", ""), overall("arena.csv", ""), 4, 0, 0},
	{"`wide`, overall", overall("wide.csv", ""), baseline("arena.csv", ""), 25, 1000, 0},
	{"`style`, 4 controls, sandwich",
		overall("style.csv", controls+" --intervals sandwich"), baseline("style.csv", ""), 0.5, 0, 0},
	{"`style`, 4 controls, 100 resamples", overall("style.csv", controls), baseline("style.csv", ""), 3, 0, 0},
}

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 5, "how many times to run each job")
	data := flag.String("data", filepath.Join(os.TempDir(), "btrank-benchmark"), "the `folder` for 3 GB of workloads")
	only := flag.String("only", "", "run only the rows whose name holds this `text`")
	flag.Parse()
	if err := run(bench{*data}, *only, max(*runs, 1)); err != nil {
		log.Fatal(err)
	}
}

func run(b bench, only string, runs int) error {
	if err := b.build(); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s; ", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Printf("the median of %d runs\n\n", runs)
	fmt.Println("| workload | time | memory | compared with | its time | ratio | goal | met |")
	fmt.Println("|---|--:|--:|---|--:|---|---|---|")
	for _, g := range goals {
		if !strings.Contains(strings.ReplaceAll(g.name, "`", ""), only) {
			continue
		}
		ours, against, err := b.compare(g.ours, g.against, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
		fmt.Println(g.row(ours, against))
	}
	return nil
}

func (g goal) row(ours, against cost) string {
	found, wanted := g.ratio(ours.seconds/against.seconds), g.ratio(g.factor)
	met := ours.seconds <= g.factor*against.seconds
	if g.megabytes > 0 {
		wanted += fmt.Sprintf(", %.0f MB", g.megabytes)
		met = met && ours.megabytes <= g.megabytes
	}
	if g.memoryFactor > 0 {
		found += fmt.Sprintf(", %.2f× the memory", ours.megabytes/against.megabytes)
		wanted += fmt.Sprintf(", %.1f× the memory", g.memoryFactor)
		met = met && ours.megabytes <= g.memoryFactor*against.megabytes
	}
	verdict := map[bool]string{true: "yes", false: "**no**"}[met]
	other := fmt.Sprintf("%s on `%s`", g.against.program, strings.TrimSuffix(g.against.file, ".csv"))
	return fmt.Sprintf("| %s | %.3f s | %.0f MB | %s | %.3f s | %s | %s | %s |",
		g.name, ours.seconds, ours.megabytes, other, against.seconds, found, wanted, verdict)
}

// ratio words a ratio of times: as a speed where the goal is to be faster.
func (g goal) ratio(factor float64) string {
	if g.factor < 1 {
		return fmt.Sprintf("%.3g× as fast", 1/factor)
	}
	return fmt.Sprintf("%.2g× the time", factor)
}
