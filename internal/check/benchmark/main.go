//go:build unix

// Benchmark times the leaderboard command against a tuned Python baseline, and prints the table of
// docs/performance.md. Run it from the top of the repository:
//
//	go run ./internal/check/benchmark [-runs N] [-data FOLDER] [-only TEXT]
//
// BTRANK_SHARED names the folder that holds bench/baseline.py and bench/make_votes.py,
// and python3 on PATH must have numpy and polars.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// job is one way of ranking one file. The baseline's options are the columns to slice by.
type job struct {
	baseline      bool
	file, options string
}

// goal is a row of the table: ours should take at most factor times as long as against.
type goal struct {
	name          string
	ours, against job
	factor        float64
	megabytes     float64 // the most memory, if not 0
	memoryFactor  float64 // the most memory as a multiple of against's, if not 0
}

func goals() []goal {
	const overall, slices = "--by none", "language environment topic"
	const controls = overall + " --control length,headers,lists,bold"
	arena, baselineArena, baselineStyle := job{false, "arena.csv", overall}, job{true, "arena.csv", ""}, job{true, "style.csv", ""}
	return []goal{
		{name: "`paper`, 25 boards", ours: job{false, "paper.csv", ""}, against: job{true, "paper.csv", slices}, factor: 1.0 / 20},
		{name: "`arena`, overall", ours: arena, against: baselineArena, factor: 1.0 / 8, megabytes: 64},
		{name: "`arena`, 25 boards", ours: job{false, "arena.csv", ""}, against: job{true, "arena.csv", slices}, factor: 1.0 / 12, megabytes: 150},
		{name: "`arena10x`, overall", ours: job{false, "arena10x.csv", overall}, against: arena, factor: 10, memoryFactor: 1.2},
		{name: "`arena` as Parquet", ours: job{false, "arena.parquet", overall}, against: arena, factor: 2},
		{name: "`arena` as JSON Lines", ours: job{false, "arena.jsonl", overall}, against: arena, factor: 4},
		{name: "`wide`, overall", ours: job{false, "wide.csv", overall}, against: baselineArena, factor: 25, megabytes: 1000},
		{name: "`style`, 4 controls, sandwich", ours: job{false, "style.csv", controls + " --intervals sandwich"}, against: baselineStyle, factor: 0.5},
		{name: "`style`, 4 controls, 100 resamples", ours: job{false, "style.csv", controls}, against: baselineStyle, factor: 3},
	}
}

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 5, "how many times to run each job")
	data := flag.String("data", filepath.Join(os.TempDir(), "btrank-benchmark"), "the `folder` that keeps the workloads, about 3 GB")
	only := flag.String("only", "", "run only the rows whose name holds this `text`")
	flag.Parse()
	if err := run(*data, *only, max(*runs, 1)); err != nil {
		log.Fatal(err)
	}
}

func run(data, only string, runs int) error {
	shared := os.Getenv("BTRANK_SHARED")
	if shared == "" {
		return errors.New("set BTRANK_SHARED to the folder that holds bench/baseline.py")
	}
	b := bench{scripts: filepath.Join(shared, "bench"), data: data}
	if err := b.build(); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s; the median of %d runs\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), runs)
	fmt.Println("| workload | time | memory | compared with | its time | ratio | goal | met |\n|---|--:|--:|---|--:|---|---|---|")
	for _, g := range goals() {
		if !strings.Contains(g.name, only) {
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
	ratio := func(factor float64) string {
		if g.factor < 1 {
			return fmt.Sprintf("%.3g× as fast", 1/factor)
		}
		return fmt.Sprintf("%.2g× the time", factor)
	}
	found, wanted, met := ratio(ours.seconds/against.seconds), ratio(g.factor), ours.seconds <= g.factor*against.seconds
	if g.megabytes > 0 {
		wanted, met = wanted+fmt.Sprintf(", %.0f MB", g.megabytes), met && ours.megabytes <= g.megabytes
	}
	if g.memoryFactor > 0 {
		found += fmt.Sprintf(", %.2f× the memory", ours.megabytes/against.megabytes)
		wanted, met = wanted+fmt.Sprintf(", %.1f× the memory", g.memoryFactor), met && ours.megabytes <= g.memoryFactor*against.megabytes
	}
	other := "btrank"
	if g.against.baseline {
		other = "baseline"
	}
	return fmt.Sprintf("| %s | %.3f s | %.0f MB | %s on `%s` | %.3f s | %s | %s | %s |", g.name, ours.seconds, ours.megabytes,
		other, strings.TrimSuffix(g.against.file, ".csv"), against.seconds, found, wanted, map[bool]string{true: "yes", false: "**no**"}[met])
}
