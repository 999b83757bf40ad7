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
	scaling := flag.Bool("scaling", false, "compare each job with itself on a tenth of the votes")
	flag.Parse()
	rows := allRows
	if *scaling {
		rows = scalingRows()
	}
	if err := run(bench{*data}, rows, *only, max(*runs, 1)); err != nil {
		log.Fatal(err)
	}
}

func run(b bench, rows []row, only string, runs int) error {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		return !pattern.MatchString(strings.ReplaceAll(r.name, "`", ""))
	})
	if len(rows) == 0 {
		return fmt.Errorf("-only: no row's name matches %q", only)
	}
	if err := b.build(); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s; ", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Printf("the median of %d runs\n\n", runs)
	fmt.Println("| workload | time | memory | compared with | its time |")
	fmt.Println("|---|--:|--:|---|--:|")
	for _, r := range rows {
		ours, against, err := b.compare(r.ours, r.against, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		fmt.Println(r.markdown(ours, against))
	}
	return nil
}
