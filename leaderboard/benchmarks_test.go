package leaderboard_test

import (
	"fmt"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

const (
	ashWins   = "ash 1-0-0, birch 0-1-0"
	birchWins = "ash 0-1-0, birch 1-0-0"
	ashTwice  = "ash 2-0-0, birch 0-2-0"
	split     = "ash 1-1-0, birch 1-1-0"
)

// Each rule is followed by its nearest neighbours, which it must leave alone.
var benchmarks = []struct {
	lines, roles, want string
	unjudged           int
}{
	{"task,model,error t,ash,-1.5 t,birch,0.2", "lower=error", ashWins, 0},
	{"task,model,error t,ash,-1.5 t,birch,0.2", "higher=error", birchWins, 0},
	{"ash,birch 1,2", "lower=ash+birch", ashWins, 0},
	{"model_1,model_2,ms_1,ms_2 ash,birch,1,2", "model=model_*,lower=ms_*", ashWins, 0},
	{"task,model,score,lower,upper,error t,ash,2,0,3,0 t,birch,1,1,1,9", "", ashWins, 0},
	{"task,model,neg_log_loss t,ash,-2 t,birch,-3", "score=neg_log_loss", ashWins, 0},
	{"task,model,timeliness t,ash,2 t,birch,1", "score=timeliness", ashWins, 0},
	{"error,time 2,1", "scores=error+time", "error 1-0-0, time 0-1-0", 0},

	{"task,model,score,higher_is_better s,ash,2,True s,birch,1,True t,ash,1,False t,birch,2,False", "", ashTwice, 0},
	{"task,model,score,lower_is_better s,ash,2,0 s,birch,1,0 t,ash,1,1 t,birch,2,1", "", ashTwice, 0},
	{"task,model,loss,up t,ash,1,no t,birch,2,no", "score=loss,higher_is_better=up", ashWins, 0},
	{"ash,birch,higher_is_better 2,1,true 1,2,false", "scores=ash+birch", ashTwice, 0},
	{"a,b,score_a,score_b,higher_is_better ash,birch,2,1,true ash,birch,1,2,false", "", ashTwice, 0},
	{"task,model,score,higher_is_better t,ash,2,false t,birch,1,false", "higher_is_better=", ashWins, 0},
	{"task,model,rank,higher_is_better t,ash,1,false t,birch,2,false", "", ashWins, 0},

	{"task,metric,model,score,higher_is_better t,f1,ash,2,1 t,f1,birch,1,1 t,mse,ash,1,0 t,mse,birch,2,0", "", ashTwice, 0},
	{"task,metric,model,x t,f1,ash,2 t,f1,birch,1 t,auc,ash,1 t,auc,birch,2", "higher=x", split, 0},
	{"task,metric,model,score s,f1,ash,2 s,f1,birch,1 t,f1,ash,2 t,f1,birch,1", "", ashTwice, 0},
	{"task,metric,model,score t,0.3,ash,2 t,0.4,birch,1", "", ashWins, 0},

	{"scenario,framework,score t,ash,2 t,birch,1", "", ashWins, 0},
	{"dataset,example_id,model_name,score x,1,ash,2 y,1,ash,1 x,1,birch,1 y,1.0,birch,2", "", split, 0},
	{"task,fold,model,score t,0,ash,2 t,1,ash,1 t,0,birch,1 t,1,birch,2", "", split, 0},
	{"task,seed,model,score t,7,ash,2 t,8,birch,1", "ballot=task", ashWins, 0},
	{"ballot,turn,model,score 1,1,ash,2 1,2,birch,1", "", ashWins, 0},

	{"task,model,score s,ash,9 s,birch,1 t,ash,-1 t,birch,5", "", ashWins, 1},
	{"task,model,score t,ash,-1 t,ash,9 t,birch,5", "", ashWins, 1},
	{"task,model,score s,ash,0.9 s,birch,0.1 t,ash, t,birch,0.5 u,ash,NaN u,birch,0", "", ashWins, 2},
	{"task,model,x s,ash,1 s,birch,2 t,ash,NA t,birch,5", "lower=x", ashWins, 1},
	{"ash,birch,oak 9,5,-1 -1,5,-1 9,5,", "scores=ash+birch+oak", ashTwice, 3},
	{"task,model,score s,ash,9 s,birch,0 t,ash,-1 t,birch,5", "", split, 0},
	{"task,model,score t,ash,-1 t,birch,5 s,ash,9 s,birch,0", "", split, 0},
	{"task,model,score s,ash,1 s,birch,-1 t,ash,-1 t,birch,1", "", split, 0},
	{"task,model,score s,ash,9 s,birch,1 t,ash,-1 t,birch,5", "higher=score", split, 0},
	{"task,model,score,lower_is_better t,ash,-1,1 t,birch,1,1", "", ashWins, 0},
	{"ash,birch -1,5 9,0", "scores=ash+birch", split, 0},
	{"model_1,model_2,model_3,score_1,score_2,score_3 ash,birch,,2,1,", "", ashWins, 0},
	{"a,b,score_a,score_b ash,birch,-1,5", "", birchWins, 0},

	{"task,model,rank s,ash,0 s,birch,1 t,ash,0 t,birch,1", "", ashTwice, 0},
	{"task,model,rank s,ash,0 s,birch,1 t,ash,1 t,birch,2", "lower=rank", ashTwice, 0},
}

func TestBenchmarkResults(t *testing.T) {
	for _, c := range benchmarks {
		t.Run(c.lines+" "+c.roles, func(t *testing.T) {
			tally := restored(t, read(t, table(c.lines), lb.TallyOptions{}, columns(c.roles)))
			same(t, "the records", records(t, tally), c.want)
			var unjudged int
			if w := warning(rank(t, tally, lb.Options{Intervals: lb.IntervalsNone}).Warnings, lb.WarnUnjudged); w != nil {
				if _, err := fmt.Sscanf(w.Message, "left out %d", &unjudged); err != nil {
					t.Fatal(err)
				}
			}
			same(t, "the failed judgments", unjudged, c.unjudged)
		})
	}
}

func TestBenchmarkResultsThatAreNotPlainAreRefused(t *testing.T) {
	const bothWays = `Columns{"lower": "NAME"}, and if more is, Columns{"higher": "NAME"}`
	for _, c := range []struct{ lines, roles, want string }{
		{"task,model,metric_error t,ash,1", "score=metric_error", bothWays},
		{"task,model,meanLatency t,ash,1", "score=meanLatency", bothWays},
		{"m1,m2,RMSE1,RMSE2 x,y,1,2", "model=m*,score=rmse*", bothWays},
		{"task,metric,model,score t,rmse,ash,1", "", `value "rmse": no direction`},
		{"task,metric,model,score s,f1,ash,1 t,auc,ash,1", "", `line 3, column "metric", value "auc": no direction`},
		{"metric,ash,birch f1,1,2 auc,1,2", "scores=ash+birch", bothWays},
		{"task,model,score,higher_is_better t,ash,1,", "", "empty direction"},
		{"task,model,score,higher_is_better t,ash,1,true t,birch,1,false", "", "two directions"},
		{"task,model,x,up t,ash,1,1", "lower=x,higher_is_better=up", "no layout has the roles"},
		{"task,seed,model,score t,7,ash,2 t,7,birch,1 t,8,oak,9", "", `nothing links "oak" to "ash"`},
		{"task,fold,model,score t,1,ash,2 t,1,ash,1", "", "model twice"},
		{"task,fold,model,score,topic t,1,ash,2,x t,1,oak,1,y", "", `column "task+fold", value "t + 1"`},
		{"task,model,rank s,ash,0 s,birch,1 t,ash,1 t,birch,2", "", "line 2: ambiguous rank"},
		{"ash,birch,oak 1,2,3 1,2,0", "ranks=ash+birch+oak", "start at 0, and those on line 2 at 1"},
		{"task,model,score t,a\x00\x00sh,1", "", "NUL bytes"},
	} {
		err := new(lb.Tally).Read(t.Context(), table(c.lines), columns(c.roles))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %s", c.lines, err, c.want)
		}
	}
}

func TestFiltersDoNotMakeRanksAmbiguous(t *testing.T) {
	const long = "task,model,rank s,ash,0 s,birch,1 s,oak,2 t,oak,0 t,ash,1 t,birch,2"
	wide := columns("ranks=ash+birch+oak")
	wide.Exclude = []string{"oak"}
	for _, c := range []struct {
		lines   string
		options lb.ReadOptions
	}{
		{long, lb.ReadOptions{Exclude: []string{"oak"}}},
		{long, lb.ReadOptions{Where: []string{"model!=oak"}}},
		{"ash,birch,oak 0,1,2 1,2,0", wide},
		{"task,model,rank s,ash,1 s,birch,2 s,oak,0 t,ash,1 t,birch,2", lb.ReadOptions{Where: []string{"rank>0"}}},
	} {
		same(t, c.lines, records(t, read(t, table(c.lines), lb.TallyOptions{}, c.options)), ashTwice)
	}
}

func TestABallotsPromptIsItsNarrowestTask(t *testing.T) {
	// Each of 12 items is judged twice, and has the same winner both times.
	rows := func(header string) lb.Source {
		lines := []string{header + ",model,score"}
		for n := range 24 {
			for model, score := range map[string]int{"ash": n / 2 % 3, "birch": 1} {
				lines = append(lines, fmt.Sprintf("%d,%d,%d,%s,%d", n/12, n/2, n%2, model, score))
			}
		}
		return table(strings.Join(lines, " "))
	}
	for _, c := range []struct{ header, roles, want string }{
		{"dataset,example_id,seed", "", "example_id"},
		{"note,dataset,fold", "", "dataset"},
		{"note,item,turn", "ballot=item+turn", "item"},
	} {
		result := rank(t, read(t, rows(c.header), lb.TallyOptions{}, columns(c.roles)), lb.Options{})
		same(t, "the clusters of "+c.header, result.Method.Cluster, c.want)
	}
	pairs := table("a,b,winner,dataset ash,birch,a,x ash,birch,a,x ash,birch,b,y ash,birch,b,y")
	same(t, "the clusters of pairs", rank(t, read(t, pairs, lb.TallyOptions{}, lb.ReadOptions{}), lb.Options{}).Method.Cluster, "")
}
