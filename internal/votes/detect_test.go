package votes

import (
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// detectIn detects the layout of a header under roles, both written as in a file and on the command line.
func detectIn(columns, given string) (candidate, error) {
	named := map[string]string{}
	for pair := range strings.FieldsFuncSeq(given, func(r rune) bool { return r == ',' }) {
		role, column, _ := strings.Cut(pair, "=")
		named[role] = column
	}
	roles, err := parseRoles(named, nil, nil)
	if err != nil {
		return candidate{}, err
	}
	asked := askedRoles(roles, nil)
	if err := roles.checkTogether(asked); err != nil {
		return candidate{}, err
	}
	return newHeader(&rows.Table{Name: "v.csv", Columns: strings.Split(columns, ",")}, roles, asked).detect()
}

var detected = []struct {
	header, roles string
	form          form
	columns       string
}{
	{"id,Model A,MODEL-B,Winner", "", byLabel, "Model A,MODEL-B,Winner"},
	{"left,right,choice", "", byLabel, "left,right,choice"},
	{"a,b,winner_name", "", byName, "a,b,winner_name"},
	{"winner,loser", "", byLoser, "winner,loser"},
	{"winner_name,loser_name", "", byLoser, "winner_name,loser_name"},
	{"tool_not_chosen,tool_chosen", "", byLoser, "tool_chosen,tool_not_chosen"},
	{"a,b,score", "", byScore, "a,b,score"},
	{"home,away,home_score,away_score", "", byScores, "home,away,home_score,away_score"},
	{"a,b,rank_a,rank_b", "", byRanks, "a,b,rank_a,rank_b"},
	{"a,b,winner_a,winner_b", "", byOneHot, "a,b,winner_a,winner_b"},
	{"a,b,wins_a,wins_b,ties", "", byCounts, "a,b,wins_a,wins_b"},
	{"a,b,win_rate,count", "", byWinRate, "a,b,win_rate"},
	{"task,system,score", "", byEntries, "task,system,score"},
	{"ballot,prompt,model,method,rank", "", byEntries, "ballot,model,rank"},
	{"seed,dataset,example_id,model_name,score", "", byEntries, "example_id,dataset,seed,model_name,score"},
	{"task,method,framework,score,lower,upper", "", byEntries, "task,method,score"},
	{"dataset,framework,error,score", "lower=error", byEntries, "dataset,framework,error"},
	{"ranking", "", byRanking, "ranking"},

	// The form that explains most columns wins.
	{"model_1,model_2,score_1,score_2", "", byScores, "model_1,model_2,score_1,score_2"},
	{"model_1,model_2,model_3,score_1,score_2,score_3", "", byNumbered, "model_1,model_2,model_3,score_1,score_2,score_3"},
	{"rank_c,rank_b,rank_a,model_c,model_b,model_a", "", byNumbered, "model_a,model_b,model_c,rank_a,rank_b,rank_c"},
	{"model_a,model_b,models,score_a,score_b,scores", "", byScores, "model_a,model_b,score_a,score_b"},
	{"a,b,winner,score_a,score_b,rank_a,rank_b", "", byLabel, "a,b,winner"},
	{"a,b,winner,label,loser,winner_name,winner_a,winner_b", "", byLabel, "a,b,winner"},
	{"a,b,winner_a,winner_b,label", "", byOneHot, "a,b,winner_a,winner_b"},
	{"a,b,wins_a,wins_b,win_rate", "", byCounts, "a,b,wins_a,wins_b"},
	{"a,b,score_a,score_b,rank_a,rank_b,chosen,rejected", "", byScores, "a,b,score_a,score_b"},
	{"a,b,label,g1_winner,g2_winner,win_rate", "", byLabel, "a,b,label"},
	{"a,b,wins_a,wins_b,winner_name", "", byCounts, "a,b,wins_a,wins_b"},
	{"a,b,prompt,model,score", "", byScore, "a,b,score"},
	{"chosen,rejected,chosen_model,rejected_model", "", byLoser, "chosen_model,rejected_model"},
	{"winner,loser,chosen,rejected", "", byLoser, "winner,loser"},

	// The user's roles come first.
	{"x,b,winner", "a=X", byLabel, "x,b,winner"},
	{"a,b,winner,vote", "winner=vote", byLabel, "a,b,vote"},
	{"a,b,winner,score", "score=score", byScore, "a,b,score"},
	{"a,b,winner,vote", "weight=vote", byLabel, "a,b,winner"},
	{"a,b,winner,score_a,score_b", "winner=", byScores, "a,b,score_a,score_b"},
	{"a,b,winner,again", "second_winner=again", byVerdicts, "a,b,winner,again"},
	{"a,b,x,y", "wins_a=x,wins_b=y", byCounts, "a,b,x,y"},
	{"a,b,won,lost", "winner_name=won,loser=lost", byLoser, "won,lost"},
	{"chosen,rejected", "winner=chosen", byLoser, "chosen,rejected"},
	{"a,b,task,model,score", "model=model", byEntries, "task,model,score"},
	{"ash,birch,note", "scores=ash+birch", byColumns, "ash,birch"},
	{"m2,m10,r2,r10", "model=m*,rank=r*", byNumbered, "m2,m10,r2,r10"},
	{"model_1,model_2,model_3,score_1,score_2,score_3", "a=model_1,b=model_2", byScores, "model_1,model_2,score_1,score_2"},
}

func TestDetect(t *testing.T) {
	for _, c := range detected {
		got, err := detectIn(c.header, c.roles)
		if columns := strings.Join(got.columns(), ","); err != nil || got.form != c.form || columns != c.columns {
			t.Errorf("%s with %q: form %d from %s, %v; want form %d from %s",
				c.header, c.roles, got.form, columns, err, c.form, c.columns)
		}
	}
}

func TestDetectIgnoresTheOrderOfColumns(t *testing.T) {
	for _, c := range detected {
		columns := strings.Split(c.header, ",")
		slices.Reverse(columns)
		got, err := detectIn(strings.Join(columns, ","), c.roles)
		if err != nil || strings.Join(got.columns(), ",") != c.columns {
			t.Errorf("%s reversed: %v, %v", c.header, got.columns(), err)
		}
	}
}

func TestDetectRefuses(t *testing.T) {
	const fourLines = 4 * 80
	for _, c := range []struct{ header, roles, want string }{
		{"a,b,winner,vote", "", `by "winner", or by "vote"`},
		{"a,b,winner,Winner", "", `2 columns are called "winner"`},
		{"a,b,left,right,winner", "", "a=NAME,b=NAME"},
		{"a,b,winner,wins_a,wins_b", "", "wins_a=NAME,wins_b=NAME or roles winner=NAME"},
		{"a,b,label,score", "", "score=NAME or roles winner=NAME"},
		{"a,b,score,score_a,score_b", "", "could be read by"},
		{"model_1,model_2,model_3,score_1,score_2,score_3,winner", "", "model=PREFIX*,score=PREFIX*"},
		{"ballot,model,rank,score", "", "score=NAME or roles rank=NAME"},
		{"a,b,winner", "winner=x", `no column "x"`},
		{"a,b,winner", "a=a,b=a", "the same column"},
		{"a,b,winner", "winner=winner,score=a", "two ways"},

		// The likeliest layout leads.
		{"a,b,judge", "", `the outcome, among "a", "b" and "judge"`},
		{"a,b,judge", "", " winner=NAME or roles score_a=NAME,score_b=NAME"},
		{"one,other,winner", "", " a=NAME,b=NAME or roles loser=NAME"},
		{"dataset,method,metric_error", "", " score=NAME or roles lower=NAME or roles rank=NAME$"},
		{"seed,model,score", "", " ballot=NAME$"},
		{"item,model,score", "", " ballot=NAME$"},
		{"task,score", "", " model=NAME, or roles model=@file"},
		{strings.Repeat("a rather long heading,", 40), "", `heading" and 39 more`},
		{"a,b,winner", "wieght=w", `did you mean "weight"?`},
		{"one,two", "", " a=NAME,b=NAME,winner=NAME or roles winner=NAME,loser=NAME or roles ballot=NAME,model=NAME,"},
	} {
		_, err := detectIn(c.header, c.roles)
		if err == nil {
			t.Fatalf("%s with %q is read", c.header, c.roles)
		}
		got := option.TextOf(err).In(map[string]string{"Columns": "roles"})
		if !strings.Contains(got+"$", c.want) || len(got) > fourLines {
			t.Errorf("%s with %q\n  gave %s\n  want %s", c.header, c.roles, got, c.want)
		}
	}
}

func TestEveryRoleOfAFormCanBeGiven(t *testing.T) {
	for _, spec := range forms {
		for _, s := range spec.reads {
			for _, role := range s.roles {
				if _, err := parseRoles(map[string]string{role: "x"}, nil, nil); err != nil {
					t.Error(err)
				}
			}
		}
	}
}
