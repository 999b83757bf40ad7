package agreement_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
)

var onID = []string{"id"}

// try scores files whose lines are separated by " / ". The first is the reference.
func try(t *testing.T, options agreement.Options, files ...string) (*agreement.Result, error) {
	var raters []agreement.Rater
	for i, lines := range files {
		name := fmt.Sprint("r", i)
		raters = append(raters, agreement.Rater{Name: name, Source: table(name+".csv", lines)})
	}
	if len(files) > 1 && options.On == nil {
		options.On = onID
	}
	return agreement.Measure(t.Context(), raters[0], raters[1:], options)
}

func measure(t *testing.T, options agreement.Options, files ...string) *agreement.Result {
	t.Helper()
	result, err := try(t, options, files...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// summary words the filled cells and the counts of each result, and then the warnings.
func summary(result *agreement.Result) string {
	var lines []string
	for _, s := range result.Results {
		line := s.Value + ":"
		for _, cell := range s.Confusion {
			if cell.Items > 0 {
				line += fmt.Sprintf(" %s>%s=%d", cell.Reference, cell.Judge, cell.Items)
			}
		}
		for i, n := range []int64{s.Missing, s.Invalid, s.Inconsistent, s.Dropped} {
			if n > 0 {
				line += fmt.Sprintf(" %s=%d", []string{"missing", "invalid", "inconsistent", "dropped"}[i], n)
			}
		}
		lines = append(lines, line)
	}
	for _, warning := range result.Warnings {
		lines = append(lines, string(warning.Code))
	}
	return strings.Join(lines, "; ")
}

func TestScoresMatchScikitLearn(t *testing.T) {
	result := measure(t, agreement.Options{Label: []string{"truth", "said"}},
		"truth,said,count / cat,cat,5 / cat,dog,2 / cat,???,1 / dog,dog,4 / dog,cat,3 / owl,cat,2")
	s := result.Results[0]
	got := []float64{*s.Accuracy.Estimate, *s.BalancedAccuracy.Estimate, *s.MacroF1.Estimate, *s.Kappa.Estimate,
		*s.MCC.Estimate}
	if diff := cmp.Diff([]float64{0.5294117647058824, 0.3988095238095238, 0.39031339031339035, 0.18562874251497008,
		0.1917236446981762}, got, nearly); diff != "" {
		t.Error(diff)
	}
	want := []agreement.Class{
		{Label: "cat", Precision: new(0.5), Recall: new(0.625), F1: 10.0 / 18, Support: 8},
		{Label: "dog", Precision: new(4.0 / 6), Recall: new(4.0 / 7), F1: 8.0 / 13, Support: 7},
		{Label: "owl", Recall: new(0.0), Support: 2},
	}
	if diff := cmp.Diff(want, s.Classes, nearly); diff != "" || len(s.Confusion) != 12 {
		t.Error(diff, s.Confusion)
	}
}

func TestOneLabelHasNoKappa(t *testing.T) {
	s := measure(t, agreement.Options{Label: []string{"x", "y"}}, "x,y,count / ok,ok,20").Results[0]
	if s.Kappa != (agreement.Score{}) || s.MCC != (agreement.Score{}) || *s.Accuracy.Upper != 1 ||
		*s.Accuracy.Lower > 0.92 {
		t.Errorf("kappa %+v, MCC %+v, accuracy from %v to %v", s.Kappa, s.MCC, *s.Accuracy.Lower, *s.Accuracy.Upper)
	}
}

func TestCopiesWithinAClusterDoNotNarrowAPerfectScore(t *testing.T) {
	lower := func(versions int) float64 {
		lines := "game,x,y,count"
		for game := range 20 {
			lines += fmt.Sprintf(" / %d,ok,ok,%d", game, versions)
		}
		return *measure(t, agreement.Options{Label: []string{"x", "y"}, Cluster: "game"},
			lines).Results[0].Accuracy.Lower
	}
	if few, many := lower(2), lower(50); !cmp.Equal(few, many, nearly) || few > 0.95 {
		t.Errorf("the interval starts at %v with 2 versions of each game, and at %v with 50", few, many)
	}
}

func TestMatching(t *testing.T) {
	const (
		votes  = "id,winner / 1,model_a / 2,model_b / 3,tie / 4,tie (bothbad) / 5,model_a"
		judged = "id,winner / 1,vote_left / 2,tie / 3,both_bad / 4,both_bad / 5,B"
		paired = "id,model_a,model_b,winner,topic / 1,x,y,a,Go / 1,y,x,a,Go / 1,x,z,b,C / 2,x,y,tie,"
		games  = "id,label / 1,working / 2,broken / 3,working"
	)
	topics := leaderboard.Records("topics", [][]string{{"id", "topic"}, {"1", "Go"}, {"2", "Go"}})
	type options = agreement.Options
	type read = leaderboard.ReadOptions
	for name, c := range map[string]struct {
		files   []string
		options options
		want    string
	}{
		"both bad is a tie": {[]string{votes, judged}, options{}, "all: A>A=1 A>B=1 B>tie=1 tie>tie=2"},
		"both bad kept": {[]string{votes, judged}, options{BothBad: agreement.BothBadKeep},
			"all: A>A=1 A>B=1 B>tie=1 tie>both_bad=1 both_bad>both_bad=1"},
		"both bad dropped": {[]string{votes, judged}, options{BothBad: agreement.BothBadDrop},
			"all: A>A=1 A>B=1 B>tie=1 dropped=2"},
		"ties dropped": {[]string{votes, judged}, options{DropTies: true}, "all: A>A=1 A>B=1 dropped=3"},
		"invalid, missing and extra": {
			[]string{votes, "id,winner / 1.0,a / 2,error / 3, / 4,tie / 9,a"}, options{},
			"all: A>A=1 B>(invalid)=1 tie>tie=1 tie>(invalid)=1 missing=1 invalid=2; missing_items; extra_items; " +
				"invalid_answers",
		},
		"invalid dropped": {
			[]string{votes, "id,winner / 1,a / 2,error / 3,a / 4,a / 5,a"}, options{Invalid: agreement.InvalidDrop},
			"all: A>A=2 tie>A=2 invalid=1; invalid_answers",
		},
		"pairs turned round": {
			[]string{paired, "id,left,right,winner / 1,y,x,right / 1,z,x,z / 2,x,y,draw"}, options{},
			"all: A>A=1 A>B=1 B>B=1 tie>tie=1; C: B>B=1; Go: A>A=1 A>B=1; missing_slice_value",
		},
		"both orders judged": {
			[]string{paired, "id,a,b,winner / 1,x,y,a / 1,y,x,a / 1,x,z,b / 1,z,x,a / 2,x,y,a / 2,y,x,?"},
			options{OverallOnly: true},
			"all: A>tie=2 B>B=1 tie>(invalid)=1 invalid=1 inconsistent=2; invalid_answers; inconsistent",
		},
		"a judge that names no models": {
			[]string{"id,a,b,winner / 1,y,x,a / 2,x,y,b", "key,verdict / 1,a / 2,b"}, options{On: []string{"id=key"}},
			"all: A>A=1 B>B=1",
		},
		"labels that name a side's column": {
			[]string{"id,model_1,model_2,winner / 1,x,y,model_1 / 2,x,y,model_2",
				"id,model_1,model_2,winner / 1,y,x,model_2 / 2,y,x,model_2"},
			options{}, "all: A>A=1 B>A=1",
		},
		"home and away": {
			[]string{"id,home,away,result / 1,x,y,A / 2,x,y,H / 3,x,y,D",
				"id,a,b,winner / 1,x,y,y / 2,y,x,b / 3,x,y,tie"},
			options{}, "all: A>A=1 B>B=1 tie>tie=1",
		},
		"a judge without models has the reference's sides": {
			[]string{"id,left,right,winner / 1,x,y,left / 2,x,y,right", "id,winner / 1,left / 2,right"},
			options{Read: read{Columns: map[string]string{"a": "right", "b": "left"}}}, "all: A>A=1 B>B=1",
		},
		"a winner's name in another case": {
			[]string{"id,a,b,winner / 1,Ash,Elm,Ash / 2,Ash,Elm,Elm",
				"id,a,b,winner_name / 1,Ash,Elm,ash / 2,Elm,Ash,ELM"}, options{}, "all: A>A=1 B>B=1",
		},
		"counts under a usual name": {[]string{"x,y,n_votes / a,a,50 / a,b,3"}, options{Label: []string{"x", "y"}},
			"all: A>A=50 A>B=3"},
		"a rater called count": {[]string{"count,y / 5,5 / 7,5"}, options{Label: []string{"count", "y"}},
			"all: 5>5=1 7>5=1"},
		"columns that may have been meant": {
			[]string{"x,y,n,weight / a,a,50,1 / a,b,3,9"}, options{Label: []string{"x", "y"}},
			"all: A>A=1 A>B=1; unread_column; unread_column",
		},
		"a column that is filtered on": {
			[]string{"x,y,n / a,a,50 / a,b,3"}, options{Label: []string{"x", "y"}, Read: read{Where: []string{"n>5"}}},
			"all: A>A=1",
		},
		"reading options": {
			[]string{paired + " / 3,x,w,a,Go / 3,x,w,a,Go / 4,x,y,maybe,Go / 5,x,y,spam,Go",
				"id,one,two,winner / 1,X,y,a / 3,X,w,b / ,X,y,a"},
			options{OverallOnly: true, Read: read{
				Where: []string{"topic!="}, Exclude: []string{"z"}, Rename: map[string]string{"X": "x"},
				SkipBadRows: true,
				Labels:      map[string]string{"spam": "skip"}, Columns: map[string]string{"a": "one", "b": "two"},
			}},
			"all: A>A=1 A>B=3; skipped_rows; skipped_rows",
		},
		"repeats and a join": {
			[]string{"id,winner / 1,a / 1,a / 2,b", judged},
			options{Read: read{Unique: "id", Join: topics, JoinOn: "id"}},
			"all: A>A=1 B>tie=1; Go: A>A=1 B>tie=1; repeated_votes",
		},
		"other labels": {
			[]string{games, "id,label / 1,Working / 2,unsure / 3,broken"}, options{},
			"all: broken>(invalid)=1 working>broken=1 working>working=1 invalid=1; invalid_answers",
		},
		"other labels explained": {
			[]string{games, "id,ok / 1,yes / 2,no / 3,yes"},
			options{Label: []string{"label", "ok"},
				Read: read{Labels: map[string]string{"yes": "working", "no": "broken"}}},
			"all: broken>broken=1 working>working=2",
		},
		"a label that the filter leaves out": {
			[]string{games, "id,label / 1,broken / 2,broken / 3,broken"},
			options{Read: read{Where: []string{"label=working"}}}, "all: working>broken=2",
		},
		"numbers are not turned round": {
			[]string{"id,a,b,winner / 1,x,y,1 / 2,x,y,2", "id,a,b,winner / 1,x,y,1.0 / 2,y,x,2"}, options{},
			"all: 1>1=1 missing=1; missing_items; extra_items",
		},
		"grades are not votes": {
			[]string{"a,b / A,A / B,C / C,C / D,D"}, options{Label: []string{"a", "b"}}, "all: A>A=1 B>C=1 C>C=1 D>D=1",
		},
		"every two columns": {
			[]string{"x,y,z / a,a,b / b,,b / ,tie,tie"}, options{Label: []string{"x", "y", "z"}},
			"all: A>A=1 missing=2; all: A>B=1 B>B=1 missing=1; all: A>B=1 tie>tie=1 missing=1; missing_items; " +
				"missing_items; missing_items",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.Resamples = leaderboard.NoResamples
			result := measure(t, c.options, c.files...)
			if got := summary(result); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if s := result.Results[0]; s.Accuracy.Lower != nil || result.Input.Used != result.Input.Votes &&
				!strings.Contains(c.files[0], "n_votes") {
				t.Errorf("accuracy %+v, input %+v", s.Accuracy, result.Input)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	const votes, games = "id,a,b,winner / 1,x,y,a / 2,x,y,b", "id,label / 1,working / 2,broken"
	for _, c := range []struct {
		files   []string
		options agreement.Options
		want    string
	}{
		{[]string{votes, "id,winner / 1,1 / 2,2"}, agreement.Options{},
			`such as "1" and "2"; the labels are "A", "B", "tie" and "both_bad"; ` +
				`say what its answers mean with Labels`},
		{[]string{votes + " / 1,x,z,a", "id,winner / 1,a"}, agreement.Options{},
			`"r1" names no models, so its vote on "1" could be on any of "x v y" and "x v z"`},
		{[]string{"id,winner / 1,a", votes + " / 1,y,x,a"}, agreement.Options{},
			`"r0" names no models, so its vote on "1" could be on any of "x v y" and "y v x"`},
		{[]string{votes, "id,winner / 7,a"}, agreement.Options{}, "check On"},
		{[]string{votes + " / 3,x,y,model_c", votes}, agreement.Options{},
			`r0.csv: line 4, column "winner", value "model_c"`},
		{[]string{votes + " / 3,x,y,", votes}, agreement.Options{}, "empty label"},
		{[]string{votes, "id,winner / ,a"}, agreement.Options{}, `r1.csv: line 2, column "id"`},
		{[]string{"id,model_a,model_b,winner / 1,B,A,A", votes}, agreement.Options{}, "ambiguous winner"},
		{[]string{votes, "id,said / 1,a"}, agreement.Options{}, "with Label"},
		{[]string{votes, votes}, agreement.Options{On: []string{}}, "On id"},
		{[]string{votes, votes}, agreement.Options{Label: []string{"a", "b", "winner"}}, "3 columns for 2 files"},
		{[]string{votes}, agreement.Options{Label: []string{"winner"}}, "two raters"},
		{[]string{votes}, agreement.Options{Label: []string{"winner", "winner"}}, "name of its own"},
		{[]string{votes, votes}, agreement.Options{Cluster: "game"}, `no column "game"`},
		{[]string{votes, votes}, agreement.Options{Read: leaderboard.ReadOptions{Where: []string{"id>2"}}}, "no votes"},
		{[]string{votes, votes},
			agreement.Options{Read: leaderboard.ReadOptions{Columns: map[string]string{"weight": "id"}}},
			`role "weight"`},
		{[]string{votes, votes},
			agreement.Options{Read: leaderboard.ReadOptions{Columns: map[string]string{"a": "p", "b": "q"}}},
			"no file has"},
		{[]string{votes, votes}, agreement.Options{Invalid: "ignore"}, "Invalid is"},
		{[]string{votes, "id,winner / 1,tie"}, agreement.Options{DropTies: true}, "leaves out every item"},
		{[]string{games, games}, agreement.Options{DropTies: true}, "are for votes"},
	} {
		_, err := try(t, c.options, c.files...)
		wantError(t, err, c.want)
	}
}

// simulate returns the labels of a reference and of two judges, which are right with the chances given.
// Half of the time, a version of a game is as hard to judge as the first version was.
func simulate(rng *rand.Rand, trials, games, versions int, left, right float64) [][]string {
	records := [][]string{{"trial", "game", "truth", "left", "right"}}
	names := map[bool]string{true: "working", false: "broken"}
	for game := range trials * games {
		first := rng.Float64()
		for range versions {
			truth, hardness := rng.Float64() < 0.5, first
			if rng.Float64() < 0.5 {
				hardness = rng.Float64()
			}
			records = append(records, []string{
				fmt.Sprint(game / games), fmt.Sprint(game), names[truth], names[truth == (hardness < left)],
				names[truth == (hardness < right)],
			})
		}
	}
	return records
}

func measureSimulated(t *testing.T, records [][]string, options agreement.Options) *agreement.Result {
	t.Helper()
	options.Label, options.By = []string{"truth", "left", "right"}, []string{"trial"}
	result, err := agreement.Measure(t.Context(), agreement.Rater{Source: leaderboard.Records("simulated", records)},
		nil, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestIntervalsCover(t *testing.T) {
	const trials = 500
	for _, c := range []struct {
		games, versions int
		left, right     float64
		cluster         string
		least, most     int
	}{
		{150, 1, 0.75, 0.6, "", 92, 98},
		{20, 1, 0.95, 0.7, "", 92, 99},
		{50, 6, 0.75, 0.6, "game", 91, 98},
		{50, 6, 0.75, 0.6, "", 70, 90}, // what --cluster is for
	} {
		records := simulate(rand.New(rand.NewPCG(1, 2)), trials, c.games, c.versions, c.left, c.right)
		result := measureSimulated(t, records, agreement.Options{Cluster: c.cluster})
		covered := map[string]int{}
		count := func(name string, score agreement.Score, truth float64) {
			if score.Lower != nil && *score.Lower <= truth && truth <= *score.Upper {
				covered[name]++
			}
		}
		for i := 1; i <= trials; i++ {
			s := result.Results[3*i]
			count("accuracy", s.Accuracy, c.left)
			count("balanced accuracy", s.BalancedAccuracy, c.left)
			count("macro F1", s.MacroF1, c.left)
			count("kappa", s.Kappa, 2*c.left-1)
			count("MCC", s.MCC, 2*c.left-1)
			count("difference", result.Differences[i].Accuracy, c.left-c.right)
		}
		t.Logf("%+v: covered %v of %d", c, covered, trials)
		for name, n := range covered {
			if 100*n < c.least*trials || 100*n > c.most*trials || len(covered) != 6 {
				t.Errorf("%+v: 95%% intervals of %s covered %d of %d", c, name, n, trials)
			}
		}
	}
}

func TestDifferenceIsPaired(t *testing.T) {
	const reference, judge = "id,winner / 1,a / 2,b / 3,a / 4,b", "id,winner / 1,a / 2,a / 3,b"
	got := measure(t, agreement.Options{}, reference, judge, judge+" / 4,b").Differences
	zero := agreement.Score{Estimate: new(0.0), Lower: new(0.0), Upper: new(0.0)}
	if diff := cmp.Diff([]agreement.Difference{{Left: "r1", Right: "r2", Dimension: "overall", Value: "all", Items: 3,
		Accuracy: zero}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestResultOwesNothingToOrderOrWorkers(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	records := simulate(rng, 4, 100, 5, 0.99, 0.6)
	first := measureSimulated(t, records, agreement.Options{Cluster: "game", Workers: 1})
	body := records[1:]
	rng.Shuffle(len(body), func(i, j int) { body[i], body[j] = body[j], body[i] })
	if diff := cmp.Diff(first,
		measureSimulated(t, records, agreement.Options{Cluster: "game", Workers: 4})); diff != "" {
		t.Error(diff)
	}
	if other := measureSimulated(t, records, agreement.Options{Cluster: "game", Seed: 2}); cmp.Equal(first.Results,
		other.Results) {
		t.Error("the seed changes nothing")
	}
	for _, warning := range first.Warnings {
		if !slices.Contains(agreement.WarningCodes(), warning.Code) {
			t.Errorf("WarningCodes lacks %s", warning.Code)
		}
	}

	var saved bytes.Buffer
	if err := first.WriteJSON(&saved); err != nil {
		t.Fatal(err)
	}
	if read, err := agreement.ReadResult(&saved); err != nil || !cmp.Equal(first, read) {
		t.Errorf("the saved result reads back differently: %v", err)
	}
}
