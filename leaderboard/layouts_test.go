package leaderboard_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

// columns returns the options of --columns.
func columns(roles string) lb.ReadOptions {
	options := lb.ReadOptions{Columns: map[string]string{}}
	for pair := range strings.FieldsFuncSeq(roles, func(r rune) bool { return r == ',' }) {
		role, column, _ := strings.Cut(pair, "=")
		options.Columns[role] = column
	}
	return options
}

// records words each model's wins, losses and ties, in the order of their names.
func records(t *testing.T, tally *lb.Tally) string {
	t.Helper()
	var list []string
	for _, e := range rank(t, tally, lb.Options{Intervals: lb.IntervalsNone}).Boards[0].Entries {
		list = append(list, fmt.Sprintf("%s %d-%d-%d", e.Model, e.Wins, e.Losses, e.Ties))
	}
	slices.Sort(list)
	return strings.Join(list, ", ")
}

const (
	ashFirst = "ash 2-0-0, birch 0-1-1, cedar 0-1-1" // ash>birch=cedar
	twoToOne = "ash 2-1-0, birch 1-2-0"
)

var layouts = []struct{ name, lines, roles, want string }{
	{"a row for each model", "ballot,model,rank 1,cedar,2 2,oak,1 1,ash,1 1.0,birch,2", "", ashFirst},
	{"scores on a task", "task,system,score t,cedar,0.2 t,ash,0.9 t,birch,20%", "", ashFirst},
	{"a ballot in two columns", "q,user,m,points 1,u,ash,9 1,u,birch,1 1,v,ash,1 1,v,birch,9 2,u,ash,9 2,u,birch,1",
		"ballot=q+user,model=m,score=points", twoToOne},
	{"one cell", "ranking ash>birch=cedar", "", ashFirst},
	{"one cell with a count", "ranking,count ash>birch,2 birch>ash,1 oak>ash,0", "", twoToOne},
	{"a column of ranks for each", "ash,birch,cedar,oak 1,2,2,NA 1,,,", "ranks=ash+birch+cedar+oak", ashFirst},
	{"a plus sign in a header", "r+,r,c++ 3,2,1", "scores=r++r+c++", "c++ 0-2-0, r 1-1-0, r+ 2-0-0"},
	{"numbered ranks", "model_1,model_2,model_3,model_4,rank_1,rank_2,rank_3,rank_4 birch,cedar,ash,,2,2,1,", "", ashFirst},
	{"lettered ranks", "model_a,model_b,model_c,rank_a,rank_b,rank_c birch,cedar,ash,2,2,1", "", ashFirst},
	{"numbered scores", "model_1,model_2,model_3,score_1,score_2,score_3 birch,cedar,ash,2,2,7", "", ashFirst},
	{"two ranks", "a,b,rank_a,rank_b ash,birch,1,2 birch,ash,5,3 ash,birch,2,1", "", twoToOne},
	{"two verdicts", "a,b,g1_winner,g2_winner ash,birch,a,ash ash,birch,a,b ash,birch,tie,b", "",
		"ash 1-0-2, birch 0-1-2"},
	{"a named second verdict", "a,b,winner,again ash,birch,a,b", "second_winner=again", "ash 0-0-1, birch 0-0-1"},
	{"chosen models beside their answers", "chosen,rejected,chosen_model,rejected_model,draw x,y,ash,birch,0 x,y,ash,birch,1",
		"", "ash 1-0-1, birch 0-1-1"},
	{"not chosen", "tool_not_chosen,tool_chosen birch,ash birch,ash ash,birch", "", twoToOne},
	{"numbered items", "candidate_chosen,candidate_not_chosen,score_chosen,score_not_chosen 29,43,8,4", "",
		"29 1-0-0, 43 0-1-0"},
	{"a rounded win rate", "a,b,win_rate,count ash,birch,67%,3", "", twoToOne},
	{"half a win", "a,b,rate,n ash,birch,0.55,10", "win_rate=rate,count=n", "ash 5-4-1, birch 4-5-1"},
	{"AlpacaEval", "generator_1,generator_2,preference birch,ash,2 birch,ash,1.9 birch,ash,1.0 birch,ash,0 birch,ash,",
		"", "ash 2-1-1, birch 1-2-1"},
	{"a square with its rows in another order", "model,ash,birch birch,1,- ash,,2", "", twoToOne},
	{"a square with its names last", "ASH,birch, 0,2,ash 1,0,birch", "", "ASH 2-1-0, birch 1-2-0"},
	{"a square with trailing commas", "ash,birch,, 0,2,, 1,0,,", "", twoToOne},
	{"a square of losses", "loser,ash,birch ash,0,1 birch,2,0", "", twoToOne},
	{"a square with both axes named", `winner\loser,ash,birch ash,0,2 birch,1,0`, "", twoToOne},
	{"a square of losses with both axes named", `Loser·\·Winner,ash,birch ash,0,1 birch,2,0`, "", twoToOne},
	{"a bare square", "ash,birch 0,2 1,0", "", twoToOne},
	{"positions under a header", "0,1 ash,birch", "winner=#2,loser=#1", "ash 0-1-0, birch 1-0-0"},
	{"a name in two columns", "c1,l1,c2,l2,winner ash,1,ash,,a", "a=c1+l1,b=c2+l2", "ash + 1 1-0-0, ash 0-1-0"},

	// Near neighbours of those.
	{"a winner beside ranks", "a,b,rank_a,rank_b,winner ash,birch,9,1,a", "", "ash 1-0-0, birch 0-1-0"},
	{"two of three scores", "model_1,model_2,model_3,score_1,score_2,score_3 ash,birch,cedar,2,1,7",
		"a=model_1,b=model_2", "ash 1-0-0, birch 0-1-0"},
	{"preferences that are labels", "generator_1,generator_2,preference ash,birch,generator_1", "",
		"ash 1-0-0, birch 0-1-0"},
	{"a count that is none", "a,b,winner,count ash,birch,a,7", "count=", "ash 1-0-0, birch 0-1-0"},
	{"a header with a plus sign", "x+y,x,y,b,winner ash,1,2,birch,a", "a=x+y", "ash 1-0-0, birch 0-1-0"},
}

func TestLayouts(t *testing.T) {
	for _, c := range layouts {
		t.Run(c.name, func(t *testing.T) {
			same(t, "the records", records(t, read(t, table(c.lines), lb.TallyOptions{}, columns(c.roles))), c.want)
		})
	}
}

func TestALayoutsRoleMayStillBeADimension(t *testing.T) {
	tally := read(t, table("a,b,winner,size ash,birch,a,big"), lb.TallyOptions{By: []string{"model"}}, columns("model=size"))
	same(t, "the records", records(t, tally), "ash 1-0-0, birch 0-1-0")
}

var refusedLayouts = []struct{ lines, roles, want string }{
	{"ballot,model,rank,score 1,ash,1,9", "", `by "score", or by "rank"`},
	{"task,method,system,score 1,1,ash,1", "", "could be read by"},
	{"a,b,rank_a,rank_b,g1_winner,g2_winner x,y,1,2,a,a", "", "could be read by"},
	{"ballot,model,rank 1,ash,1 2,ash,1 1,ash,2", "", `line 4, column "model", value "ash": model twice on a ballot: it is also on line 2`},
	{"ballot,model,rank,topic 1,ash,1,x 1,birch,2,y", "", "line 2 has this ballot with another topic"},
	{"ballot,model,rank,weight 1,ash,1,1 1,birch,2,2", "", "another count, weight"},
	{"ballot,model,rank 1,ash,1 1,birch,NA", "", "missing number"},
	{"ballot,model,rank ,ash,1", "", "empty ballot"},
	{"ranking ash>birch>ash", "", "model twice"},
	{"ranking,elo 1,1200", "", "bad ranking"},
	{"model_a,model_b,ranking ash,birch,A>B", "", "cannot tell which columns hold the outcome"},
	{"ash,birch 1,-1", "ranks=ash+birch", "bad rank"},
	{"ash,birch 1,2", "ranks=ash+oak", `no column "oak"`},
	{"ash,birch 1,2", "ranks=ash+birch,scores=ash+birch", "no layout has the roles"},
	{"m1,m2,m3,r1,r2 x,y,z,1,2", "model=m*,rank=r*", `the models "m1", "m2" and "m3", but "r1" and "r2"`},
	{"m1,m2,r1,r2 x,,1,2", "model=m*,rank=r*", "a rank or score needs its model"},
	{"ranking,language_a,language_b ash>birch,Go,C", "", "must be one column"},
	{"a,b,win_rate ash,birch,0.5", "", "no column says how many"},
	{"a,b,win_rate,count ash,birch,55,100", "", "ScoreRange"},
	{"generator_1,generator_2,preference x,y,0 x,y,1", "", "0 may not mean a tie"},
	{"generator_1,generator_2,preference x,y,0.3", "", "bad preference"},
	{"chosen,rejected It·is·four·indeed.,No", "", "whole answer"},
	{`chosen,rejected [{"role":"user"}],x`, "", "whole answer"},
	{"score_chosen,score_rejected 8.5,3", "", "whole answer or its score"},
	{"length_chosen,length_rejected 8,3", "", "whole answer or its score"},
	{"candidate_chosen,candidate_rejected 29,43.0", "", "whole answer or its score"},
	{"candidate_chosen,candidate_rejected 0.8,0.3", "", "whole answer or its score"},
	{"model_a,ash,birch ash,0,3 birch,2,0", "", "count meetings by side"},
	{"chosen,rejected a,b c,d e,f g,h i,j k,l m,n o,p q,r s,t", "", "20 different texts"},
	{",ash,birch ash,0,0.6 birch,0.4,0", "", "not shares"},
	{",ash,birch,Total ash,0,2,2 birch,1,0,1 Total,1,2,3", "", "remove any totals"},
	{",ash,birch,Total ash,0,2,2 birch,1,0,1 Total,1,2,", "", "looks like totals"},
	{",ash,birch,Total ash,0,2,2 birch,1,0,1", "", `the column "Total" has no row`},
	{",ash,birch ash,0,2 birch,1,0 sum,1,2", "", `line 4: stray row: the row "sum"`},
	{"task,ash,birch sort,1,2 Average,1,2", "scores=ash+birch", "summary row"},
	{"ballot,model,rank NA,ash,1", "", "empty ballot"},
	{"ash,birch #DIV/0!,2 1,0", "", `line 2, column "ash", value "#DIV/0!"`},
	{",x,y,z x,0,5,7 y,5,0,2 z,7,2,0", "", "count their meetings"},
	{"ash,birch birch,ash", "winner=ash,loser=birch", "seems to have no header"},
	{"x,y 1,2 3,4", "", "cannot tell which columns hold the two models"},
}

func TestLayoutsThatCouldBeMisreadAreRefused(t *testing.T) {
	for _, c := range refusedLayouts {
		err := new(lb.Tally).Read(t.Context(), table(c.lines), columns(c.roles))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %s", c.lines, err, c.want)
		}
	}
}

func TestSharesThatPassForVotesAreWarnedOf(t *testing.T) {
	for lines, want := range map[string]bool{
		",x,y,z x,,55,70 y,45,,60 z,30,40,":                            true,
		"a,b,score,count ash,birch,0.55,1 ash,birch,1,100":             false,
		"model_a,model_b,winner,share_a,count ash,birch,model_a,0.6,9": false,
	} {
		result := rank(t, restored(t, read(t, table(lines), lb.TallyOptions{}, lb.ReadOptions{})), lb.Options{})
		same(t, "the warning on "+lines, warning(result.Warnings, lb.WarnShareWithCount) != nil, want)
	}
}

// FuzzLayouts checks that any table is refused, or read with every row accounted for.
func FuzzLayouts(f *testing.F) {
	for _, c := range layouts {
		f.Add(c.lines, c.roles)
	}
	for _, c := range benchmarks {
		f.Add(c.lines, c.roles)
	}
	for _, c := range refusedLayouts {
		f.Add(c.lines, c.roles)
	}
	f.Fuzz(func(t *testing.T, lines, roles string) {
		options := lb.CountOptions{Read: columns(roles)}
		options.Read.SkipBadRows = true
		counts, err := lb.Count(t.Context(), table(lines), options)
		if err != nil {
			return
		}
		if in := counts.Input; in.Used < 1 || in.Rows != in.Used+in.Filtered+in.Skipped {
			t.Errorf("the account is %+v", in)
		}
	})
}
