package votefile_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// BenchmarkRead reads simulated votes of an arena's shape from the page cache. With -cpu 1, ns/row is CPU time.
func BenchmarkRead(b *testing.B) {
	const (
		votes  = 500_000
		record = `{"model_a":%q,"model_b":%q,"winner":%q,"language":%q,"environment":%q,"topic":%q}`
	)
	names := []string{"model_a", "model_b", "winner", "language", "environment", "topic"}
	for _, format := range []struct{ name, start, row, end string }{
		{"csv", "model_a,model_b,winner,language,environment,topic\n", "%s,%s,%s,%s,%s,%s\n", ""},
		{"quoted", "model_a,model_b,winner,language,environment,topic\n", "%q,%q,%q,%q,%q,%q\r\n", ""},
		{"jsonl", "", record + "\n", ""},
		{"array", "[\n", record + ",\n", "{}]"},
	} {
		b.Run(format.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			pick := func(from ...string) string { return from[random.IntN(len(from))] }
			model := func() string { n := random.IntN(130); return fmt.Sprintf("vendor%d-model-%03d-instruct", n%17, n) }
			content := bytes.NewBufferString(format.start)
			for range votes {
				fmt.Fprintf(content, format.row, model(), model(), pick("model_a", "model_b", "tie", "both_bad"),
					pick("Python", "C", "JavaScript", "Go"), pick("Gradio", "Interpreter", "Vue"), pick("Web Design", "Creative Coding"))
			}
			path := filepath.Join(b.TempDir(), "votes")
			if err := os.WriteFile(path, append(content.Bytes(), format.end...), 0o600); err != nil {
				b.Fatal(err)
			}
			for _, columns := range []int{3, 6} {
				b.Run(fmt.Sprint(columns, "columns"), func(b *testing.B) {
					b.SetBytes(int64(content.Len()))
					b.ReportAllocs()
					for b.Loop() {
						discard(b, votefile.Open(path), names[:columns])
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/votes, "ns/row")
				})
			}
		})
	}
}

func discard(b *testing.B, source votefile.Source, names []string) {
	request := rows.Request{Workers: runtime.GOMAXPROCS(0), NewSink: func() rows.Sink {
		return func(*rows.Batch) error { return nil }
	}}
	for _, name := range names {
		request.Columns = append(request.Columns, rows.Want{Name: name})
	}
	ctx := context.Background()
	if err := rows.Each(ctx, source, rows.Hint{}, func(table *rows.Table) error { return table.Scan(ctx, request) }); err != nil {
		b.Fatal(err)
	}
}
