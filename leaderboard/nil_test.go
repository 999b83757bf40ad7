package leaderboard_test

import (
	"io"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func errorOf[T any](_ T, err error) error { return err }

func TestNilAndZeroValuesFindNothing(t *testing.T) {
	for _, result := range []*lb.Result{nil, {}, rankVotes(t, lb.Options{}, record("A", "B", 30, 20))} {
		entry := result.Board("language", "missing").Entry("A")
		if entry != nil || entry.Provisional() || len(result.AllWarnings()) > 0 || result.Overall().Entry("missing") != nil {
			t.Errorf("%+v has something", result)
		}
	}
	var tally *lb.Tally
	if tally.Votes() != 0 || tally.Options().By != nil {
		t.Error("a nil tally has something")
	}
}

func TestNilValuesGiveErrors(t *testing.T) {
	var (
		noTally  *lb.Tally
		noResult *lb.Result
		noTable  *lb.Table
	)
	ctx, vote, source := t.Context(), record("A", "B", 1)[0], table("model_a,model_b,winner A,B,a")
	for what, err := range map[string]error{
		"Add":                  noTally.Add(vote),
		"Remove":               noTally.Remove(vote),
		"Merge into nil":       noTally.Merge(&lb.Tally{}),
		"Merge of nil":         new(lb.Tally).Merge(nil),
		"Read into nil":        noTally.Read(ctx, source, lb.ReadOptions{}),
		"Read of zero":         new(lb.Tally).Read(ctx, lb.Source{}, lb.ReadOptions{}),
		"Read of zero in many": new(lb.Tally).Read(ctx, lb.Concat(source, lb.Source{}), lb.ReadOptions{}),
		"Count of no records":  errorOf(lb.Count(ctx, lb.Records("", nil), lb.CountOptions{})),
		"Count of zero":        errorOf(lb.Count(ctx, lb.Source{}, lb.CountOptions{})),
		"Count of nothing":     errorOf(lb.Count(ctx, lb.Concat(), lb.CountOptions{})),
		"Rank of nil":          errorOf(lb.Rank(ctx, nil, lb.Options{})),
		"Rank of zero":         errorOf(lb.Rank(ctx, &lb.Tally{}, lb.Options{})),
		"a nil tally saved":    noTally.WriteJSON(io.Discard),
		"a nil result saved":   noResult.WriteJSON(io.Discard),
		"a nil table saved":    noTable.WriteCSV(io.Discard),
		"a nil table's rows":   errorOf(noTable.Len()),
		"a tally to nil":       new(lb.Tally).WriteJSON(nil),
		"a result to nil":      new(lb.Result).WriteJSON(nil),
		"a table to nil":       new(lb.Table).WriteCSV(nil),
		"a tally from nil":     errorOf(lb.ReadTally(nil)),
		"a result from nil":    errorOf(lb.ReadResult(nil)),
	} {
		if err == nil {
			t.Errorf("%s gave no error", what)
		}
	}
	aligned := rankVotes(t, lb.Options{AlignTo: &lb.Result{}}, record("A", "B", 30, 20))
	if warning(aligned.AllWarnings(), lb.WarnNotAligned) == nil {
		t.Error("aligning to an empty result gave no warning")
	}
}
