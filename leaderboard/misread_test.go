package leaderboard_test

import (
	"slices"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votefile"
)

func TestAnErrorOffersEveryReadingAndNoGuess(t *testing.T) {
	const (
		header     = "a,b,winner"
		headerless = "ash,birch,a  ash,birch,b  birch,elm,a"
	)
	for _, c := range []struct {
		table   string
		options lb.ReadOptions
		want    string
	}{
		{table: header + "  x,y,0  x,y,1.0  x,y,0", want: `line 2, column "winner", value "0": ambiguous label`},
		{table: header + "  x,y,0  x,y,1.0  x,y,0", want: "(0 in 2 rows, 1 in 1 row)"},
		{table: header + "  x,y,0  x,y,1", want: `boards: Labels{"0": "a", "1": "b"} or Labels{"0": "b", "1": "a"}$`},
		{table: header + "  x,y,0  x,y,1  x,y,2", want: `boards: Labels{"0": "a", "1": "b", "2": "tie"} or ` +
			`Labels{"0": "a", "1": "tie", "2": "b"} or Labels{"0": "b", "1": "a", "2": "tie"} or ` +
			`Labels{"0": "b", "1": "tie", "2": "a"} or Labels{"0": "tie", "1": "a", "2": "b"} or ` +
			`Labels{"0": "tie", "1": "b", "2": "a"}$`},
		{table: header + "  x,y,1  x,y,5", want: `ScoreRange "B,A"`},
		{table: header + "  x,y,1  x,y,2  x,y,0", options: lb.ReadOptions{Labels: names{"0": "a"}}, want: `"NUMBER": "a"`},
		{table: headerless, want: "no header"},
		{table: "ash,birch,model_a  elm,fir,model_a", want: "no header"},
		{table: "ash,birch,ash  birch,elm,elm", want: "no header"},
		{table: "ash,birch,3,1  ash,elm,2,2  elm,birch,0,1", want: "no header"},
		{table: "rater,1,2,3  ann,1,3,2  bo,2,1,3  cy,1,2,3  di,1,2,3  ed,1,2,3", want: "cannot tell"},
		{table: "name,note,name,note  ash,x,birch,y", want: "cannot tell"},
		{table: "club,home,goals  ash,home,3  ash,away,1", want: "cannot tell"},
		{table: "ash,birch,a", want: "add a header"},
		{table: "0,1,2  0,1,2  1,0,2", want: `"a": "NAME", "b": "NAME"`},
		{
			table: headerless, want: "no header",
			options: lb.ReadOptions{Columns: names{"a": "ash", "b": "birch", "winner": "a"}},
		},
		{table: "won,lost  ash,birch", want: `"winner": "NAME", "loser": "NAME"`},
		{table: "host,guest,pick  ash,birch,host  ash,elm,guest", want: `"a": "NAME", "b": "NAME"`},
		{table: "a,b,score,t  x,y,1,1", options: lb.ReadOptions{Columns: names{"tie": "t"}},
			want: "beside a column of winners"},
		{table: "model_a,model_b,winner,count  tie,y,tie,1  tie,y,y,1", want: "ambiguous winner"},
		{table: header + "  x\x00\x00x,y,a", want: "NUL bytes"},
		{table: header + ",topic  x,y,a,\x00\x00T", want: "NUL bytes"},
	} {
		err := new(lb.Tally).Read(t.Context(), table(c.table), c.options)
		if err == nil || !strings.Contains(err.Error()+"$", c.want) {
			t.Errorf("%q\n  gave %v\n  want %s", c.table, err, c.want)
		}
	}

	nested := votefile.FromReader("v.jsonl", strings.NewReader(`{"pair": {"one": "x", "two": "y"}, "winner": "a"}`))
	err := new(lb.Tally).Read(t.Context(), nested, lb.ReadOptions{})
	if err == nil || !strings.Contains(err.Error(), "dotted path") {
		t.Errorf("nested models gave %v", err)
	}
}

func TestWarningsOfAMisreadSurviveSaving(t *testing.T) {
	const header = "a,b,winner,topic"
	where := func(conditions ...string) lb.ReadOptions { return lb.ReadOptions{Where: conditions} }
	digits := lb.ReadOptions{Labels: names{"0": "tie", "1": "a", "2": "b"}}
	misreads := []lb.WarningCode{
		lb.WarnOneSided, lb.WarnNullLikeName, lb.WarnFilterIdle, lb.WarnFilterUnreadable, lb.WarnUnreadColumn,
	}
	for _, c := range []struct {
		table   string
		options lb.ReadOptions
		want    lb.WarningCode
	}{
		{"a,b,winner,count  x,y,0,10  x,y,1,10", digits, lb.WarnOneSided},
		{"a,b,winner,count  x,y,0,10  x,y,1,9", digits, ""},
		{"a,b,winner,count  x,y,2,1  x,y,1,99", digits, ""},
		{"a,b,winner,count  x,y,a,99", lb.ReadOptions{}, ""},
		{"a,b,p,count  x,y,0.2,20", lb.ReadOptions{Columns: names{"score": "p"}}, lb.WarnOneSided},
		{"w,l,count  x,y,99", lb.ReadOptions{Columns: names{"winner": "w", "loser": "l"}}, ""},
		{header + `  x,y,a,\N`, lb.ReadOptions{}, lb.WarnNullLikeName},
		{header + "  x,NA,a,T  x,y,a,T", lb.ReadOptions{Exclude: []string{"NA"}}, ""},
		{header + "  Nan\x00\x00\x00,y,a,none", lb.ReadOptions{}, ""},
		{header + "  x,y,a,2024-01-01  x,y,a,1er·mai", where("topic!=2024-01-01"), lb.WarnFilterUnreadable},
		{header + "  x,y,a,true  x,y,a,·  x,y,a,n", where("topic!=true"), ""},
		{header + "  x,y,a,7  x,y,a,ann", where("topic!=7"), ""},
		{header + "  x,y,a,ann", where("topic!=7"), lb.WarnFilterUnreadable},
		{header + "  x,y,a,T", where("topic!~^U"), lb.WarnFilterIdle},
		{header + "  x,y,a,T  x,y,b,U", where("winner=a", "topic!=U"), ""},
		{"a,b,winner,topic_a,topic_b  x,y,a,T,T  x,y,a,T,U", where("topic!=U"), ""},
		{"a,b,c,winner  x,y,z,x", lb.ReadOptions{}, lb.WarnUnreadColumn},
	} {
		tally := restored(t, read(t, table(c.table), lb.TallyOptions{}, c.options))
		var got lb.WarningCode
		for _, w := range rank(t, tally, lb.Options{}).Warnings {
			if slices.Contains(misreads, w.Code) {
				got += w.Code
			}
		}
		same(t, c.table, got, c.want)
	}
}

func TestAFlagOfTiesCanBeNamed(t *testing.T) {
	options := lb.ReadOptions{Columns: names{"winner": "won", "loser": "lost", "tie": "drawn"}}
	tally := read(t, table("won,lost,drawn  ash,birch,1  birch,ash,0"), lb.TallyOptions{}, options)
	ash := rank(t, tally, lb.Options{}).Overall().Entry("ash")
	same(t, "the record", []int64{ash.Wins, ash.Losses, ash.Ties}, []int64{0, 1, 1})
}

func TestModelsCalledAsLabelsSurviveCounting(t *testing.T) {
	for _, name := range []string{"tie", "both_bad", "model_a", "model_b", "a", "b"} {
		raw := strings.ReplaceAll("a,b,score  X,y,1  X,y,0  X,y,0  X,y,0.5  y,X,1  y,X,0  y,X,0.5", "X", name)
		counts, err := lb.Count(t.Context(), table(raw), lb.CountOptions{})
		if err != nil {
			t.Fatal(err)
		}
		var saved strings.Builder
		if err := counts.Table.WriteCSV(&saved); err != nil {
			t.Fatal(err)
		}
		source := votefile.FromReader("counts.csv", strings.NewReader(saved.String()))
		e := rank(t, read(t, source, lb.TallyOptions{}, lb.ReadOptions{}), lb.Options{}).Overall().Entry(name)
		same(t, name, []int64{e.Wins, e.Losses, e.Ties}, []int64{2, 3, 2})
	}
}

func TestAZeroedSectorIsABadRow(t *testing.T) {
	zeros := strings.Repeat("\x00", 512)
	start := "a,b,prompt,winner\n" + strings.Repeat("x,y,hello,a\n", 3000)
	for _, damaged := range []string{"x,y,he" + zeros + "lo,b\n", zeros + "\n", "x" + zeros + ",y,hello,b\n", zeros} {
		source := func() lb.Source { return votefile.FromReader("v.csv", strings.NewReader(start+damaged)) }
		err := new(lb.Tally).Read(t.Context(), source(), lb.ReadOptions{})
		if err == nil || !strings.Contains(err.Error(), "line 3002: NUL bytes") {
			t.Errorf("%.8q gave %v", damaged, err)
		}
		tally := read(t, source(), lb.TallyOptions{}, lb.ReadOptions{SkipBadRows: true})
		same(t, "the skipped rows", rank(t, tally, lb.Options{}).Input.SkippedByCause, map[string]int64{"NUL bytes": 1})
	}
}
