//go:build unix

package main

import (
	"fmt"
	"strings"
)

// job is one way of working on one file.
type job struct {
	program string // btrank, baseline or DuckDB
	command string // of btrank
	file    string
	options string // for the baseline, the columns to slice by
}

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
	tenth    = "-tenth" // after a workload's name, it asks make_votes.py for a tenth of the votes
)

func btrank(command, file, options string) job { return job{"btrank", command, file, options} }
func sliced(file string) job                   { return btrank("rank", file, "") }
func overall(file, options string) job         { return btrank("rank", file, "--by none "+options) }
func baseline(file, columns string) job        { return job{"baseline", "", file, columns} }

var goals = []goal{
	{"`paper`, 25 boards", sliced("paper.csv"), baseline("paper.csv", slicedBy), 1.0 / 25, 0, 0},
	{"`arena`, overall", overall("arena.csv", ""), baseline("arena.csv", ""), 1.0 / 14, 64, 0},
	{"`arena`, 25 boards", sliced("arena.csv"), baseline("arena.csv", slicedBy), 1.0 / 28, 100, 0},
	{"`arena`, `--pool`", btrank("rank", "arena.csv", "--pool"), baseline("arena.csv", ""), 1, 0, 0},
	{"`arena10x`, overall", overall("arena10x.csv", ""), overall("arena.csv", ""), 10, 0, 1.2},
	{"`arena` as Parquet", overall("arena.parquet", ""), overall("arena.csv", ""), 2, 0, 0},
	{"`arena` as JSON Lines", overall("arena.jsonl", ""), overall("arena.csv", ""), 4, 0, 0},
	{"`log`, `--where 'tstamp>=2024-03'`",
		overall("log.csv", "--where tstamp>=2024-03"), overall("log.csv", ""), 1.6, 0, 0},
	{"`log`, `--cluster voter`", overall("log.csv", "--cluster voter"), baseline("log.csv", ""), 0.5, 200, 0},
	{"`log`, `--cluster prompt`", overall("log.csv", "--cluster prompt"), baseline("log.csv", ""), 1, 0, 0},
	{"`history` of `log`, 52 weeks",
		btrank("history", "log.csv", "--every week"), baseline("log.csv", ""), 1.2, 200, 0},
	{"`audit` of `log`", btrank("audit", "log.csv", ""), baseline("log.csv", ""), 1.5, 400, 0},
	{"`count` of `arena`, to Parquet",
		btrank("count", "arena.csv", ""), job{"DuckDB", "", "arena.csv", ""}, 0.5, 250, 0},
	{"`wide`, overall", overall("wide.csv", ""), baseline("arena.csv", ""), 5, 500, 0},
	{"`style`, 4 controls, sandwich",
		overall("style.csv", controls+" --intervals sandwich"), baseline("style.csv", ""), 0.5, 0, 0},
	{"`style`, 4 controls, 100 resamples", overall("style.csv", controls), baseline("style.csv", ""), 3, 0, 0},
}

// scalingGoals asks of each job on two million votes that it take at most ten times as long as on a tenth of them.
func scalingGoals() (scaling []goal) {
	for _, g := range goals {
		workload, format, _ := strings.Cut(g.ours.file, ".")
		if workload == "arena" || workload == "log" || workload == "wide" {
			smaller := g.ours
			smaller.file = workload + tenth + "." + format
			scaling = append(scaling, goal{name: g.name, ours: g.ours, against: smaller, factor: 10})
		}
	}
	return scaling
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
	return fmt.Sprintf("%.3g× the time", factor)
}
