package cli

import (
	"cmp"
	"fmt"
	"os"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/btrank/btrank/leaderboard"
)

// writeClassLabels writes votes of x against y as Hugging Face does. The column label holds 6 of class 0,
// 2 of class 1 and 1 of class 2, and 3 rows are unlabelled.
func writeClassLabels(t *testing.T, path, names string) {
	t.Helper()
	const features = `{"info": {"features": {"label": {"names": [%s], "_type": "ClassLabel"},
		"model_b": {"names": ["y"], "_type": "ClassLabel"}}}}`
	metadata := arrow.MetadataFrom(map[string]string{"huggingface": fmt.Sprintf(features, names)})
	schema := arrow.NewSchema([]arrow.Field{
		{Name: "model_a", Type: arrow.BinaryTypes.String},
		{Name: "model_b", Type: arrow.PrimitiveTypes.Int64},
		{Name: "label", Type: arrow.PrimitiveTypes.Int64},
		{Name: "id", Type: arrow.PrimitiveTypes.Int64},
	}, &metadata)
	builder := array.NewRecordBuilder(memory.DefaultAllocator, schema)
	for id, label := range []int64{0, 0, 0, 0, 0, 0, 1, 1, 2, -1, -1, -1} {
		builder.Field(0).(*array.StringBuilder).Append("x")
		builder.Field(1).(*array.Int64Builder).Append(0)
		builder.Field(2).(*array.Int64Builder).Append(label)
		builder.Field(3).(*array.Int64Builder).Append(int64(id))
	}
	writer := ipc.NewWriter(openFile(t, path, os.O_CREATE|os.O_WRONLY), ipc.WithSchema(schema))
	if err := cmp.Or(writer.Write(builder.NewRecord()), writer.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestClassLabelsAnswerToTheirNamesAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	writeClassLabels(t, "words.arrow", `"first", "second", "neither"`)
	writeClassLabels(t, "usual.arrow", `"model_a", "model_b", "tie"`)
	writeClassLabels(t, "digits.arrow", `"1", "2", "3"`)
	const winner = " --columns winner=label "
	for line, want := range map[string][3]int64{ // x's wins, losses and ties
		"words.arrow" + winner + "--labels first=a,second=b,neither=tie,=skip": {6, 2, 1},
		"usual.arrow" + winner + "--where label=model_b":                       {0, 2, 0},
		"digits.arrow" + winner + "--labels 1=a,2=b,3=tie --where label~.":     {6, 2, 1},
		"digits.arrow" + winner + "--labels 1=a,2=b,3=tie --where label=3":     {0, 0, 1},
	} {
		board := resultOf(t, leaderboard.ReadResult, line+" --resamples 0", nil).Overall()
		if x := board.Entry("x"); board.Entry("y") == nil || [3]int64{x.Wins, x.Losses, x.Ties} != want {
			t.Errorf("%s gives %+v, want the record %v", line, board.Entries, want)
		}
	}
	checkEndings(t, []ending{
		{"words.arrow" + winner + "--labels 0=a,1=b,2=tie", statusFailed, `value "first": unknown label`},
		{"usual.arrow" + winner + "--where label=1", statusFailed, "no votes"},
	})
}
