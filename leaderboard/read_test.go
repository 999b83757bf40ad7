package leaderboard_test

import (
	"errors"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

type names = map[string]string

// Each table says that ash beat birch twice, lost once and tied once.
func TestEveryWayToStateAnOutcome(t *testing.T) {
	for name, c := range map[string]struct {
		table   string
		options lb.ReadOptions
	}{
		"Chatbot Arena":    {table: "model_a,model_b,winner  ash,birch,model_a  birch,ash,model_b  ash,birch,model_b  ash,birch,tie"},
		"BigCodeArena":     {table: "model_A,model_B,human_vote  ash,birch,vote_model_A  birch,ash,vote_right  birch,ash,vote_left  ash,birch,vote_tie"},
		"left and right":   {table: "model_x,left,right,vote  1,ash,birch,left  1,ash,birch,left  1,ash,birch,right  1,ash,birch,draw"},
		"case and padding": {table: "·Model·A,MODEL-B,Winner·  ·ash,birch·,Model·A  ash,birch,·MODEL_A  ash,birch,B  ash,birch,Tie·"},
		"names":            {table: "a,b,winner  ash,birch,ash  birch,ash,Ash  ash,birch,birch  ash,birch,tie"},
		"winner and loser": {table: "winner,loser,draw  ash,birch,  ash,birch,0  birch,ash,false  birch,ash,TRUE"},
		"two scores":       {table: "home_team,away_team,home_score,away_score  ash,birch,10,9  birch,ash,-1,0  ash,birch,9.5,100  ash,birch,2,2.0"},
		"A for away":       {table: "HomeTeam,AwayTeam,result  ash,birch,H  birch,ash,A  ash,birch,A  ash,birch,D"},
		"one score":        {table: "a,b,score  ash,birch,1  birch,ash,0  ash,birch,0  ash,birch,50%"},
		"a count":          {table: "a,b,winner,count  ash,birch,a,2  ash,birch,b,1.0  ash,birch,tie,1  ash,oak,a,0"},
		"counts":           {table: "a,b,wins_a,wins_b,ties,count  ash,birch,1,1,1,3  birch,ash,0,1,0,1"},
		"one-hot":          {table: "a,b,winner_model_a,winner_model_b,winner_tie,count  ash,birch,1,0,0,2  ash,birch,0,1,0,1  ash,birch,False,False,True,1"},
		"a score range": {
			"x,y,p  ash,birch,1  birch,ash,2  ash,birch,2  ash,birch,1.5",
			lb.ReadOptions{Columns: names{"a": "x", "b": "y", "score": "p"}, ScoreRange: [2]float64{2, 1}},
		},
		"explained labels": {
			"a,b,winner  ash,birch,1  ash,birch,1.0  ash,birch,-1  ash,birch,  ash,birch,??",
			lb.ReadOptions{Labels: names{"1": "a", "-1": "b", "": "tie", "??": "skip"}},
		},
		"labels follow swapped columns": {
			"left,right,winner  ash,birch,left  ash,birch,vote_left  ash,birch,right  ash,birch,tie",
			lb.ReadOptions{Columns: names{"a": "right", "b": "left"}},
		},
		"labels that name the columns": {
			"host,guest,winner  ash,birch,host  birch,ash,guest  ash,birch,guest  ash,birch,tie",
			lb.ReadOptions{Columns: names{"a": "host", "b": "guest"}},
		},
		"rename and exclude": {
			"a,b,winner  ash-v1,birch,ash-v1  ash,birch,a  ash,birch,b  ash-v1,birch,tie  oak,ash,nonsense",
			lb.ReadOptions{Rename: names{"ash-v1": "ash"}, Exclude: []string{"oak"}},
		},
		"retried votes": {
			"id,a,b,winner  1,ash,birch,a  1,birch,ash,b  2,ash,birch,a  3,ash,birch,b  4,ash,birch,tie  3,ash,birch,b",
			lb.ReadOptions{Unique: "id"},
		},
		"a join": {
			"q,a,b,winner  1,ash,birch,a  1.0,ash,birch,a  2,ash,birch,b  1,ash,birch,tie  3,ash,birch,b  4,ash,birch,b",
			lb.ReadOptions{Join: table("id,kind  1,x  2,x  3,y"), JoinOn: "q=id", Where: []string{"kind=x"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := rank(t, read(t, table(c.table), lb.TallyOptions{}, c.options), exact)
			ash := result.Overall().Entry("ash")
			same(t, "the record", []int64{result.Overall().Votes, ash.Wins, ash.Losses, ash.Ties}, []int64{4, 2, 1, 1})
			same(t, "the models", len(result.Overall().Entries), 2)
		})
	}
}

func TestBadAndAmbiguousTablesAreRefused(t *testing.T) {
	skip := lb.ReadOptions{SkipBadRows: true}
	for _, c := range []struct {
		table   string
		tally   lb.TallyOptions
		options lb.ReadOptions
		want    string
	}{
		{table: "a,b,winner  x,y,a  x,y,mdl_a  x,,a", want: `votes.csv: line 3, column "winner", value "mdl_a": unknown label`},
		{table: "a,b,winner  x,y,", want: "empty label"},
		{table: "a,b,winner  x,y,z", want: "unknown label"},
		{table: "a,b,winner  x,·,a", want: `column "b", value "": empty name`},
		{table: "a,b,winner  x,y,tie  x,y,1", options: skip, want: "ambiguous label"},
		{table: "a,b,winner  x,y,1  x,y,2", options: lb.ReadOptions{Labels: names{"1": "a"}, SkipBadRows: true}, want: "ambiguous label"},
		{table: "a,b,winner,d  x,y,a,2025-03-01", options: lb.ReadOptions{Where: []string{"d>=25"}}, want: "date compared with a number"},
		{table: "model_a,model_b,winner  A,B,A  B,A,A", options: skip, want: `Columns{"winner_name": "NAME"}`},
		{table: "model_a,model_b,winner  tie,B,tie", want: "ambiguous winner"},
		{table: "a,b,winner,vote  x,y,a,b", want: `Columns{"winner": "NAME"}`},
		{table: "a,b,winner,Winner  x,y,a,b", want: `columns are called "winner"`},
		{table: "model_a,model_b,left,right,winner  x,y,y,x,left", want: `or by "left" and "right"`},
		{table: "a,b,winner,wins_a,wins_b  x,y,a,3,1", want: `or by "winner"`},
		{table: "first,second,winner  x,y,a", want: `Columns{"a": "NAME", "b": "NAME"}`},
		{table: "a,b,judge  x,y,a", want: `Columns{"winner": "NAME"}`},
		{table: "a,b,winner,count  x,y,a,1.5", want: "bad count"},
		{table: "a,b,winner,count  x,y,a,", want: "missing number"},
		{table: "a,b,winner,count  x,y,a,1e30", options: skip, want: "count too large"},
		{table: "a,b,winner,weight  x,y,a,-1", want: "bad weight"},
		{table: "a,b,score  x,y,1.5", want: "ScoreRange"},
		{table: "a,b,score_a,score_b  x,y,1,inf", want: `column "score_b", value "inf": not a number`},
		{table: "a,b,winner_a,winner_b  x,y,1,1", want: "exactly one"},
		{table: "a,b,winner_a,winner_b  x,y,0,0", want: "exactly one"},
		{table: "id,a,b,winner  1,x,y,a  1,x,y,b", options: lb.ReadOptions{Unique: "id"}, want: "conflicting vote id"},
		{table: "a,b,winner  x,y,a", options: lb.ReadOptions{Columns: names{"wieght": "w"}}, want: "nothing uses the role"},
		{table: "model_a,model_b,winner,count  x,y,a,1", options: lb.ReadOptions{Columns: names{"weight": "w"}}, want: `no column "w"`},
		{table: "a,b,score  x,y,1", options: lb.ReadOptions{Labels: names{"1": "b"}}, want: "Labels explains"},
		{table: "a,b,winner,topic  x,y,a,t", options: lb.ReadOptions{Match: []string{"topic"}}, want: "a column for each side"},
		{table: "a,b,winner,topic  x,y,a,t", tally: lb.TallyOptions{By: []string{"topics"}}, want: `did you mean "topic"`},
		{table: "a,b,winner,count  x,y,a,1", tally: lb.TallyOptions{KeepOrder: true}, want: "lost the order"},
		{table: "q,a,b,winner  1,x,y,a", options: lb.ReadOptions{Join: table("q,t  2,x"), JoinOn: "q"}, want: "matches nothing"},
		{table: "q,a,b,winner  1,x,y,a", options: lb.ReadOptions{Join: table("q,topic  1,x  1,y"), JoinOn: "q"}, want: "repeated key"},
	} {
		if err := lb.NewTally(c.tally).Read(t.Context(), table(c.table), c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\n  gave %v\n  want %s", c.table, err, c.want)
		}
	}
}

func TestABadRowHoldsItsPosition(t *testing.T) {
	records := [][]string{{"a", "b", "winner"}}
	for row := range 9000 {
		if records = append(records, []string{"x", "y", "a"}); row >= 3070 {
			records[row+1][2] = "?"
		}
	}
	err := new(lb.Tally).Read(t.Context(), lb.Records("big", records), lb.ReadOptions{Workers: 8})
	if at, ok := errors.AsType[*lb.RowError](err); !ok || at.File != "big" || at.Line != 3072 || at.Column != "winner" || at.Value != "?" {
		t.Errorf("got %v, want the first bad row", err)
	}
}

func TestEveryRowIsAccountedFor(t *testing.T) {
	source := table(`id,a,b,winner,weight,turn
		1,x,y,a,1,1  2,x,y,b,1,1  2,x,y,b,1,1  3,x,y,a,1,2  4,x,z,a,1,1  5,x,y,n/a,1,1  6,x,y,a,0,1  7,x,x,a,1,1  8,x,y,?,1,1  9,,y,a,1,1  10,X,y,a,1,1`)
	var notes []string
	result := rank(t, read(t, source, lb.TallyOptions{}, lb.ReadOptions{
		Unique: "id", Where: []string{"turn=1"}, Exclude: []string{"z", "nobody"}, Labels: names{"n/a": "skip"}, SkipBadRows: true,
		Note: func(note string) { notes = append(notes, note) },
	}), lb.Options{})
	same(t, "the input", result.Input, lb.Input{
		Rows: 11, Used: 3, Votes: 3, Filtered: 5, Skipped: 3, SkippedByCause: map[string]int64{"empty name": 1, "self-vote": 1, "unknown label": 1},
	})
	var codes []lb.WarningCode
	for _, w := range result.Warnings {
		codes = append(codes, w.Code)
	}
	same(t, "the warnings", codes, []lb.WarningCode{
		lb.WarnSkippedRows, lb.WarnSelfVotes, lb.WarnRepeatedVotes, lb.WarnZeroWeight, lb.WarnUnknownName, lb.WarnSimilarNames,
	})
	same(t, "the notes", notes, []string{"votes.csv: reading a, b, winner, weight, id", `no row has "nobody", to exclude or rename`, "the filters left out 3 of 11 rows"})
	same(t, "the filters recorded", result.Method.Where, []string{"turn=1"})
}

func TestAJoinReportsItsGaps(t *testing.T) {
	options := lb.ReadOptions{Join: table("q,topic  1,web  1,web  2,art"), JoinOn: "q"}
	result := rank(t, read(t, table("q,a,b,winner  1,x,y,a  1,x,y,b  9,x,y,a"), lb.TallyOptions{}, options), lb.Options{})
	if result.Board("topic", "web").Votes != 2 || warning(result.Warnings, lb.WarnJoinUnmatched) == nil || warning(result.Warnings, lb.WarnJoinRepeated) == nil {
		t.Errorf("warnings are %v", result.Warnings)
	}
}

func TestAJoinedCountIsUsedOnlyIfNamed(t *testing.T) {
	source, options := table("q,a,b,winner  1,x,y,a"), lb.ReadOptions{Join: table("q,count  1,70"), JoinOn: "q"}
	if result := rank(t, read(t, source, lb.TallyOptions{}, options), lb.Options{}); result.Input.Votes != 1 || warning(result.Warnings, lb.WarnUnreadColumn) == nil {
		t.Errorf("%d votes, with warnings %v", result.Input.Votes, result.Warnings)
	}
	options.Columns = names{"count": "count"}
	same(t, "the votes", read(t, source, lb.TallyOptions{}, options).Votes(), 70)
}

func TestCountsThatLackADimensionAreNotMixedIn(t *testing.T) {
	source := lb.Concat(table("model_a,model_b,winner,count  x,y,model_a,5"), table("first,second,winner,topic  x,y,b,web"))
	options := lb.ReadOptions{Columns: names{"a": "first", "b": "second"}}
	if err := new(lb.Tally).Read(t.Context(), source, options); err == nil || !strings.Contains(err.Error(), `counted without "topic"`) {
		t.Errorf("got %v", err)
	}
	same(t, "the votes, with no slices", read(t, source, lb.TallyOptions{OverallOnly: true}, options).Votes(), 6)
}

func TestColumnsThatMayChangeTheVotesAreNotPassedOverInSilence(t *testing.T) {
	for source, want := range map[string]bool{
		"a,b,winner,n  x,y,a,90  x,y,a,7": true, "a,b,winner,0  x,y,a,90  x,y,a,7": true, "winner,loser,result  x,y,tie": true,
		"a,b,winner,count,n  x,y,a,90,1": false, "winner,loser,tie  x,y,1": false, "a,b,wins_a,wins_b,votes  x,y,1,2,3": false,
	} {
		result := rank(t, restored(t, read(t, table(source), lb.TallyOptions{}, lb.ReadOptions{})), lb.Options{})
		if got := warning(result.Warnings, lb.WarnUnreadColumn) != nil; got != want {
			t.Errorf("%s: the warnings are %v", source, result.Warnings)
		}
	}
	same(t, "the votes", read(t, table("a,b,wins_a,wins_b,n_ties,tie·(bothbad)  x,y,3,1,5,50"), lb.TallyOptions{}, lb.ReadOptions{}).Votes(), 59)
}

// FuzzRead holds that any table is refused or accounted for, row by row, and ranks to finite numbers.
func FuzzRead(f *testing.F) {
	f.Add(perSide, uint8(0))
	f.Add("a,b,score,weight,count,p,x  m,n,0.3,2,4,1,0.5  n,m,1,1e9,1,2,-1  m,n,0,1,2,2,3", uint8(31))
	f.Add("a,b,wins_a,wins_b,ties,p,x_a,x_b  m,n,1,2,3,1,5,0  o,n,900000000000,0,1,2,0,0", uint8(13))
	f.Add("winner,loser,tie,p  m,n,0,1  n,m,1,1", uint8(3))
	f.Fuzz(func(t *testing.T, lines string, switches uint8) {
		on := func(bit int) bool { return switches>>bit&1 == 1 }
		var tallyOptions lb.TallyOptions
		options := lb.Options{Resamples: 39, BalancePairs: on(4), PositionBias: on(5), HeadToHead: true}
		if on(1) {
			tallyOptions.Cluster = "p"
		}
		if on(2) {
			tallyOptions.Controls = []string{"x"}
		}
		if on(3) {
			options.Ties = []lb.Ties{lb.TiesDavidson, lb.TiesRaoKupper}[switches>>7]
		}
		if on(6) {
			options.Intervals, options.Resamples = lb.IntervalsSandwich, 0
		}
		tally := lb.NewTally(tallyOptions)
		if tally.Read(t.Context(), table(lines), lb.ReadOptions{SkipBadRows: on(0)}) != nil {
			return
		}
		if result, err := lb.Rank(t.Context(), tally, options); err == nil {
			jsonOf(t, result) // fails on NaN
			if in := result.Input; in.Rows != int64(len(strings.Fields(lines))-1) || in.Used < 1 || in.Votes != result.Overall().Votes {
				t.Errorf("the input is %+v", in)
			}
		}
	})
}

func TestCountsKeepAColumnThatIsEmptyToday(t *testing.T) {
	counts, err := lb.Count(t.Context(), table("a,b,winner,topic  x,y,a,"), lb.CountOptions{})
	if err != nil {
		t.Fatal(err)
	}
	same(t, "the last columns", counts.Table.Columns[3:], []lb.Column{{Name: "topic", Texts: []string{""}}, {Name: "count", Integers: []int64{1}}})
}
