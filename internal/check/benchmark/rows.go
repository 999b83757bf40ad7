//go:build unix

package main

import (
	"fmt"
	"slices"
	"strings"
)

// job is one way of working on one file.
type job struct {
	program string // btrank, baseline or DuckDB
	command string // of btrank
	file    string
	options string // for the baseline, the columns to slice by
}

// row is a row of the table: our job, and the one that it is compared with.
type row struct {
	name          string
	ours, against job
}

const (
	slicedBy = "language environment topic"
	controls = "--control length,headers,lists,bold"
	tenth    = "-tenth" // after a workload's name, it asks make_votes.py for a tenth of the votes
)

func btrank(command, file, options string) job { return job{"btrank", command, file, options} }
func sliced(file string) job                   { return btrank("rank", file, "") }
func overall(file, options string) job         { return btrank("rank", file, "--by none "+options) }
func weekly(options string) job                { return btrank("history", "log.csv", "--every week "+options) }
func baseline(file, columns string) job        { return job{"baseline", "", file, columns} }

var allRows = []row{
	{"`log`, overall", overall("log.csv", ""), baseline("log.csv", "")},
	{"`log`, 25 boards", sliced("log.csv"), baseline("log.csv", "")},
	{"`log`, overall, `--cluster none`", overall("log.csv", "--cluster none"), baseline("log.csv", "")},
	{"`audit` of `log`", btrank("audit", "log.csv", ""), baseline("log.csv", "")},
	{"`history` of `log`, 52 weeks", weekly(""), baseline("log.csv", "")},
	{"`history`, `--cap 100`", weekly("--cap 100"), baseline("log.csv", "")},
	{"`history`, `--half-life 4`", weekly("--half-life 4"), baseline("log.csv", "")},
	{"`scores`", sliced("scores.csv"), baseline("log.csv", "")},
	{"`decide` on `paper`", btrank("decide", "paper.csv", "--margin 1000"), overall("paper.csv", "")},
	{"`paper`, 25 boards", sliced("paper.csv"), baseline("paper.csv", slicedBy)},
	{"`arena`, overall", overall("arena.csv", ""), baseline("arena.csv", "")},
	{"`arena`, 25 boards", sliced("arena.csv"), baseline("arena.csv", slicedBy)},
	{"`arena`, `--pool`", btrank("rank", "arena.csv", "--pool"), baseline("arena.csv", "")},
	{"`arena10x`, overall", overall("arena10x.csv", ""), overall("arena.csv", "")},
	{"`arena` as Parquet", overall("arena.parquet", ""), overall("arena.csv", "")},
	{"`arena` as JSON Lines", overall("arena.jsonl", ""), overall("arena.csv", "")},
	{"`count` of `arena`, to Parquet",
		btrank("count", "arena.csv", ""), job{"DuckDB", "", "arena.csv", ""}},
	{"`wide`, overall", overall("wide.csv", ""), baseline("arena.csv", "")},
	{"`style`, 4 controls, sandwich",
		overall("style.csv", controls+" --intervals sandwich"), baseline("style.csv", "")},
	{"`style`, 4 controls, 100 resamples", overall("style.csv", controls), baseline("style.csv", "")},
}

// scalingRows compares each job on millions of votes with itself on a tenth of them.
func scalingRows() (scaling []row) {
	for _, r := range allRows {
		workload, format, _ := strings.Cut(r.ours.file, ".")
		if slices.Contains([]string{"arena", "log", "scores", "wide"}, workload) {
			smaller := r.ours
			smaller.file = workload + tenth + "." + format
			scaling = append(scaling, row{r.name, r.ours, smaller})
		}
	}
	return scaling
}

func (r row) markdown(ours, against cost) string {
	other := fmt.Sprintf("%s on `%s`", r.against.program, strings.TrimSuffix(r.against.file, ".csv"))
	return fmt.Sprintf("| %s | %.3f s | %.0f MB | %s | %.3f s |",
		r.name, ours.seconds, ours.megabytes, other, against.seconds)
}
