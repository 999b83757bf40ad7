//go:build unix

package live_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/live"
)

const benchVotes = 1_000_000

// benchVote is simulated: 50 models, 100,000 voters, 200,000 prompts, 6 topics and 365 days.
func benchVote(rng *rand.Rand, n int) live.Record {
	a := rng.IntN(50)
	b := (a + 1 + rng.IntN(49)) % 50
	vote := leaderboard.Vote{
		A: fmt.Sprint("model-", a), B: fmt.Sprint("model-", b), Outcome: leaderboard.WinB,
		Voter: fmt.Sprint("voter-", rng.IntN(100_000)), Prompt: fmt.Sprint("prompt-", rng.IntN(200_000)),
		Tags: map[string]string{"topic": fmt.Sprint("topic-", rng.IntN(6))}, Time: firstDay.AddDate(0, 0, rng.IntN(365)),
	}
	if rng.Float64() < 1/(1+math.Exp(float64(b-a)/25)) {
		vote.Outcome = leaderboard.WinA
	}
	return live.Record{ID: fmt.Sprintf("%036d", n), Vote: vote}
}

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// cpuSeconds returns the time that all cores have spent on this process.
func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// BenchmarkArena times each call at a million votes.
func BenchmarkArena(b *testing.B) {
	rng, before := rand.New(rand.NewPCG(1, 1)), heapBytes()
	arena := must(live.Load(b.Context(), live.Options{}, func(yield func(live.Record, error) bool) {
		for n := range benchVotes {
			if !yield(benchVote(rng, n), nil) {
				return
			}
		}
	}))
	overall := live.Query{Only: []string{leaderboard.DimensionOverall}}
	must(arena.Boards(b.Context(), overall))
	heap := (heapBytes() - before) / benchVotes

	for _, c := range []struct {
		name  string
		query live.Query
	}{
		{"overall, no intervals", live.Query{Only: overall.Only, NoIntervals: true}},
		{"all boards, no intervals", live.Query{NoIntervals: true}},
		{"overall", overall},
		{"all boards", live.Query{}},
	} {
		b.Run(c.name, func(b *testing.B) {
			start := cpuSeconds(b)
			for b.Loop() {
				record := benchVote(rng, 0)
				check(b, arena.Put(record.ID, record.Vote))
				must(arena.Boards(b.Context(), c.query))
			}
			b.ReportMetric((cpuSeconds(b)-start)/float64(b.N), "cpu-s/op")
		})
	}
	b.Run("cached", func(b *testing.B) {
		must(arena.Boards(b.Context(), overall))
		start := cpuSeconds(b)
		for b.Loop() {
			must(arena.Boards(b.Context(), overall))
		}
		b.ReportMetric(1e9*(cpuSeconds(b)-start)/float64(b.N), "cpu-ns/op")
		b.ReportMetric(heap, "heap-B/vote")
	})
	for _, refreshing := range []bool{false, true} {
		b.Run(fmt.Sprint("put, refreshing=", refreshing), func(b *testing.B) { benchPuts(b, arena, rng, refreshing) })
	}
}

// benchPuts puts 100,000 votes, of which one in ten corrects an old one, and then withdraws the new ones.
func benchPuts(b *testing.B, arena *live.Arena, rng *rand.Rand, refreshing bool) {
	var took []time.Duration
	var total time.Duration
	var cpu float64
	for b.Loop() {
		records := make([]live.Record, 100_000)
		for i := range records {
			records[i] = benchVote(rng, benchVotes+i)
			if i%10 == 0 {
				records[i] = benchVote(rng, rng.IntN(benchVotes))
			}
		}
		done, stopped := make(chan struct{}), make(chan struct{})
		go func() {
			defer close(stopped)
			for refreshing {
				select {
				case <-done:
					return
				default:
					must(arena.Boards(b.Context(), live.Query{NoIntervals: true}))
				}
			}
		}()
		cpu -= cpuSeconds(b)
		for _, record := range records {
			start := time.Now()
			err := arena.Put(record.ID, record.Vote)
			took = append(took, time.Since(start))
			total += took[len(took)-1]
			check(b, err)
		}
		cpu += cpuSeconds(b)
		close(done)
		<-stopped
		for i, record := range records {
			if i%10 != 0 {
				arena.Withdraw(record.ID)
			}
		}
	}
	if !refreshing {
		b.ReportMetric(1e9*cpu/float64(len(took)), "cpu-ns/op")
	}
	slices.Sort(took)
	b.ReportMetric(float64(total.Nanoseconds())/float64(len(took)), "ns/op")
	b.ReportMetric(float64(took[len(took)/2].Nanoseconds()), "p50-ns")
	b.ReportMetric(float64(took[len(took)*999/1000].Nanoseconds()), "p99.9-ns")
}
