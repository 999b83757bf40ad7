//go:build unix

// Benchmark times the leaderboard command against tuned Python baselines, and prints the tables of
// docs/performance.md. Run it from the top of the repository:
//
//	go run ./internal/check/benchmark [-runs N] [-data FOLDER] [-only PATTERN] [-scaling]
//
// The python3 on PATH must have numpy, polars and duckdb, for make_votes.py and the baselines.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 5, "how many times to run each job")
	data := flag.String("data", filepath.Join(os.TempDir(), "btrank-benchmark"), "the `folder` for 3 GB of workloads")
	only := flag.String("only", "", "run only the rows whose name matches this `regexp`")
	scaling := flag.Bool("scaling", false, "hold each job to itself on a tenth of the votes, in place of its goal")
	flag.Parse()
	rows := goals
	if *scaling {
		rows = scalingGoals()
	}
	if err := run(bench{*data}, rows, *only, max(*runs, 1)); err != nil {
		log.Fatal(err)
	}
}

func run(b bench, rows []goal, only string, runs int) error {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(g goal) bool {
		return !pattern.MatchString(strings.ReplaceAll(g.name, "`", ""))
	})
	if len(rows) == 0 {
		return fmt.Errorf("-only: no row's name matches %q", only)
	}
	if err := b.build(); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s; ", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Printf("the median of %d runs\n\n", runs)
	fmt.Println("| workload | time | memory | compared with | its time | ratio | goal | met |")
	fmt.Println("|---|--:|--:|---|--:|---|---|---|")
	for _, g := range rows {
		ours, against, err := b.compare(g.ours, g.against, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
		fmt.Println(g.row(ours, against))
	}
	return nil
}
