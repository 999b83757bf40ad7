//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

const scripts = "internal/check/benchmark/"

// bench keeps the built command and the workloads in one folder.
type bench struct{ data string }

// cost is what a whole process took.
type cost struct{ seconds, megabytes float64 }

func (b bench) path(name string) string { return filepath.Join(b.data, name) }

func (b bench) build() error {
	if err := os.MkdirAll(b.data, 0o750); err != nil {
		return err
	}
	_, err := measure("go", "build", "-o", b.path("leaderboard"), "./examples/leaderboard")
	return err
}

// prepare simulates a workload unless its file is there from an earlier run.
func (b bench) prepare(file string) error {
	if _, err := os.Stat(b.path(file)); err == nil {
		return nil
	}
	workload, format, _ := strings.Cut(file, ".")
	partial := b.path("partial." + file)
	args := []string{scripts + "make_votes.py", workload, partial}
	if format != "csv" {
		if err := b.prepare(workload + ".csv"); err != nil {
			return err
		}
		writer := map[string]string{"parquet": "write_parquet", "jsonl": "write_ndjson"}[format]
		convert := "import sys, polars; polars.read_csv(sys.argv[1])." + writer + "(sys.argv[2])"
		args = []string{"-c", convert, b.path(workload + ".csv"), partial}
	}
	if _, err := measure("python3", args...); err != nil {
		return err
	}
	return os.Rename(partial, b.path(file))
}

func (b bench) run(j job) (cost, error) {
	args := append([]string{b.path(j.file)}, strings.Fields(j.options)...)
	counts := b.path("counts.parquet")
	switch {
	case j.program == "baseline":
		return measure("python3", append([]string{scripts + "baseline.py"}, args...)...)
	case j.program == "DuckDB":
		return measure("python3", scripts+"count_baseline.py", b.path(j.file), counts)
	case j.command == "count":
		args = append(args, "-o", counts, "--force")
	default:
		args = append(args, "--format", "json")
	}
	return measure(b.path("leaderboard"), append([]string{j.command, "--quiet"}, args...)...)
}

// compare runs two jobs in turn, so that a noisy spell slows both, after one run of each to fill the caches.
func (b bench) compare(first, second job, runs int) (cost, cost, error) {
	var costs [2][]cost
	for range runs + 1 {
		for i, j := range []job{first, second} {
			if err := b.prepare(j.file); err != nil {
				return cost{}, cost{}, err
			}
			c, err := b.run(j)
			if err != nil {
				return cost{}, cost{}, err
			}
			costs[i] = append(costs[i], c)
		}
	}
	return median(costs[0][1:]), median(costs[1][1:]), nil
}

func median(costs []cost) cost {
	var seconds, megabytes []float64
	for _, c := range costs {
		seconds = append(seconds, c.seconds)
		megabytes = append(megabytes, c.megabytes)
	}
	slices.Sort(seconds)
	slices.Sort(megabytes)
	return cost{seconds[len(costs)/2], megabytes[len(costs)/2]}
}

// measure runs a program and discards its output.
func measure(program string, args ...string) (cost, error) {
	command := exec.Command(program, args...)
	command.Stderr = os.Stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w", command, err)
	}
	seconds := time.Since(start).Seconds()
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024 // only macOS gives bytes; the others give KiB
	}
	return cost{seconds, peak / 1e6}, nil
}
