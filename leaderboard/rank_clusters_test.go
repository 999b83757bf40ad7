package leaderboard_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/check/sharedtest"
	lb "github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votefile"
)

const (
	recordHeader = "model_a,model_b,wins_a,wins_b,"
	fourPrompts  = recordHeader + "prompt A,B,9,1,1 A,B,8,2,2 A,B,4,6,3 A,B,3,7,4"
	z95          = 1.959963985
)

var bySandwich = lb.Options{Intervals: lb.IntervalsSandwich, HeadToHead: true}

func rankTable(t *testing.T, lines string, options lb.TallyOptions) *lb.Result {
	t.Helper()
	return rank(t, read(t, table(lines), options, lb.ReadOptions{}), bySandwich)
}

func threePromptsByTwoVoters() string {
	lines := recordHeader + "prompt,voter"
	for pair, wins := range map[string]string{"A,B": "645231", "A,C": "636442", "B,C": "215354"} {
		for i, w := range wins {
			lines += fmt.Sprintf(" %s,%c,%d,%d,%d", pair, w, '6'-w, i/2, i%2)
		}
	}
	return lines
}

// The values come from an independent reference in numpy.
func TestWorkedValuesOfDependence(t *testing.T) {
	for name, c := range map[string]struct {
		lines, model           string
		plain, stdError, width float64 // the last as a multiple of the plain one
		taus                   []float64
	}{
		"four prompts":     {fourPrompts, "A", 28.034, 53.680, 2.6804, []float64{136.486}},
		"a voter for each": {recordHeader + "prompt,voter A,B,9,1,1,w A,B,8,2,2,x A,B,4,6,3,y A,B,3,7,4,z", "A", 28.034, 53.680, 2.6804, []float64{136.486, 0}},
		"one voter":        {recordHeader + "prompt,voter A,B,9,1,1,w A,B,8,2,2,w A,B,4,6,3,w A,B,3,7,4,w", "A", 28.034, 53.680, 2.6804, []float64{136.486}},
		"prompts agree":    {recordHeader + "prompt A,B,6,4,1 A,B,6,4,2 A,B,6,4,3 A,B,6,4,4", "A", 28.034, 28.034, 1, []float64{0}},
		"two ways":         {threePromptsByTwoVoters(), "A", 28.402, 84.253, 4.6376, []float64{107.950, 126.661}},
		"in one prompt":    {fourPrompts + " A,C,10,10,5", "C", 67.384, 170.481, 3.2616, []float64{133.819}},
		"ballots":          {"ranking,count A>B>C,8 C>B>A,5 B>A>C,3", "A", 42.509, 55.212, 1.3250, []float64{231.918}},
		"in the middle":    {"ranking,count A>B>C,8 C>B>A,5 B>A>C,3", "B", 42.509, 42.509, 1, []float64{231.918}},
		"with the prior":   {recordHeader + "prompt A,B,3,0,1 A,B,3,0,2 A,B,0,3,3", "A", 108.883 / 2, 213.978 / 2, 2.9108, []float64{337.707}},
	} {
		t.Run(name, func(t *testing.T) {
			board := rankTable(t, c.lines, lb.TallyOptions{}).Overall()
			e := board.Entry(c.model)
			near(t, "the error", *e.StdError, c.stdError, 1e-3)
			near(t, "the factor", (*e.Upper-*e.Lower)/(2*z95*c.plain), c.width, 1e-4)
			plain := rankTable(t, c.lines, lb.TallyOptions{Cluster: lb.NoClusters}).Overall()
			near(t, "the plain error", *plain.Entry(c.model).StdError, c.plain, 1e-3)
			if len(board.Clusters) != len(c.taus) {
				t.Fatalf("the clusters are %v", board.Clusters)
			}
			for i, tau := range c.taus {
				near(t, "τ", board.Clusters[i].Tau, tau, 1e-3)
			}
		})
	}
}

func TestAGapIsWidenedAndTestedWithItsOwnFreedom(t *testing.T) {
	pairs := rankTable(t, threePromptsByTwoVoters(), lb.TallyOptions{}).Overall().HeadToHead
	pair := pairs[slices.IndexFunc(pairs, func(h lb.HeadToHead) bool { return h.A+h.B == "AC" })]
	near(t, "the factor", (*pair.GapUpper-*pair.GapLower)/(2*z95*49.230), 4.6541, 1e-4)

	lines := recordHeader + "prompt A,B,70,30,1 A,B,70,30,2 A,B,40,60,3"
	same(t, "with three prompts", rankTable(t, lines, lb.TallyOptions{}).Overall().HeadToHead[0].Ahead, lb.AheadNeither)
	same(t, "with none", rankTable(t, lines, lb.TallyOptions{Cluster: lb.NoClusters}).Overall().HeadToHead[0].Ahead, lb.AheadA)
}

func TestIDsThatSayNothingChangeNothing(t *testing.T) {
	votes := func(column string, id func(int) string) *lb.Result {
		lines := "model_a,model_b,winner," + column
		for i := range 40 {
			lines += fmt.Sprintf(" A,B,%c,%s", "aaab"[i/10], id(i))
		}
		return rank(t, read(t, table(lines), lb.TallyOptions{}, lb.ReadOptions{}), lb.Options{})
	}
	plain := votes("other", func(int) string { return "x" }).Overall()
	for name, c := range map[string]struct {
		column string
		id     func(int) string
		warns  bool
	}{
		"each once":    {"prompt", func(i int) string { return fmt.Sprint(i) }, false},
		"placeholders": {"voter", func(i int) string { return []string{"NA", "Anonymous", "guest", ""}[i/10] }, false},
		"one value":    {"prompt", func(int) string { return "x" }, true},
		"a panel":      {"judge", func(i int) string { return fmt.Sprint(i / 10) }, true},
	} {
		result := votes(c.column, c.id)
		board := result.Overall()
		same(t, name, board.Entries, plain.Entries)
		same(t, name, fmt.Sprint(board.Widening, result.Method.Cluster, warning(board.Warnings, lb.WarnFewClusters) != nil), fmt.Sprint(1, "", c.warns))
	}
}

func TestNamingTheJudgesMakesThemASample(t *testing.T) {
	lines := strings.Replace(fourPrompts, "prompt", "judge", 1)
	result := rankTable(t, lines, lb.TallyOptions{Cluster: "judge"})
	near(t, "the error", *result.Overall().Entry("A").StdError, 53.680, 1e-3)
	same(t, "the column", result.Method.Cluster, "judge")
	for _, list := range []string{"a,b,c", "a,", "none,a"} {
		if err := (lb.Options{}).Check(lb.TallyOptions{Cluster: list}); err == nil {
			t.Errorf("%q is taken for columns", list)
		}
	}
}

func TestBallotsMixWithOtherVotes(t *testing.T) {
	ballots := table("ranking,count A>B>C,8 C>B>A,5 B>A>C,3")
	mixed := rank(t, read(t, lb.Concat(ballots, table(recordHeader[:len(recordHeader)-1]+" A,C,5,4")), lb.TallyOptions{}, lb.ReadOptions{}), bySandwich)
	ofTwo := rank(t, read(t, lb.Concat(ballots, table("ranking,count A>C,5 C>A,4")), lb.TallyOptions{}, lb.ReadOptions{}), bySandwich)
	near(t, "the error", *mixed.Overall().Entry("A").StdError, *ofTwo.Overall().Entry("A").StdError, 1e-9)
	if mixed.Overall().Widening <= 1 || mixed.Method.Cluster != "ballot" {
		t.Errorf("widened by %v for %q", mixed.Overall().Widening, mixed.Method.Cluster)
	}
}

func TestWideningIgnoresOrderSidesAndMerging(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	var counted, single []lb.Vote
	for _, v := range messyVotes(rng, 3000, true) {
		v.Voter, v.Count = fmt.Sprint(rng.IntN(1+rng.IntN(60))), 1+rng.Int64N(3)
		counted = append(counted, v)
		if v.Outcome == lb.WinA && rng.IntN(10) == 0 {
			v.A, v.B, v.Outcome, v.Controls = v.B, v.A, lb.WinB, map[string]float64{"length": -v.Controls["length"]}
		}
		copies := int(v.Count)
		v.Count = 1
		single = append(single, slices.Repeat([]lb.Vote{v}, copies)...)
	}
	rng.Shuffle(len(single), func(i, j int) { single[i], single[j] = single[j], single[i] })
	for _, options := range []lb.TallyOptions{{By: []string{"topic"}}, {OverallOnly: true, Controls: []string{"length"}}} {
		want := rank(t, tallyOf(t, options, counted), lb.Options{HeadToHead: true, Workers: 1})
		same(t, "the boards", rank(t, restored(t, tallyOf(t, options, single)), lb.Options{HeadToHead: true, Workers: 3}).Boards, want.Boards)
		same(t, "the columns", want.Method.Cluster, "prompt,voter")
	}
}

// realVotes returns the rows of MT-Bench's people and of LLMFAO's crowd, each with its prompt first.
func realVotes(t *testing.T) map[string][][]string {
	mtBench := [][]string{{"question_id", "judge", "model_a", "model_b", "winner"}}
	data, err := os.ReadFile(sharedtest.Path(t, "data/mtbench/human.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var fields map[string]json.RawMessage
		if err := json.Unmarshal([]byte(line), &fields); err != nil {
			t.Fatal(err)
		}
		var row []string
		for _, name := range mtBench[0] {
			row = append(row, strings.Trim(string(fields[name]), `"`))
		}
		mtBench = append(mtBench, row)
	}

	data, err = os.ReadFile(sharedtest.Path(t, "data/llmfao/crowd-comparisons.csv"))
	if err != nil {
		t.Fatal(err)
	}
	llmfao, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	at := slices.Index(llmfao[0], "prompt")
	for _, row := range llmfao {
		row[0], row[at] = row[at], row[0]
	}
	return map[string][][]string{"MT-Bench": mtBench, "LLMFAO": llmfao}
}

// Two intervals clash if their ratings differ by more than the root of the sum of their squared half-widths.
func TestHalvesByPromptSeldomClash(t *testing.T) {
	skipIfShort(t)
	for name, rows := range realVotes(t) {
		rng := rand.New(rand.NewPCG(5, 5))
		var prompts []string
		for _, row := range rows[1:] {
			prompts = append(prompts, row[0])
		}
		prompts = slices.Compact(slices.Sorted(slices.Values(prompts)))
		clashes, all := map[string]float64{}, map[string]float64{}
		for range trials(10, 200) {
			rng.Shuffle(len(prompts), func(i, j int) { prompts[i], prompts[j] = prompts[j], prompts[i] })
			halves := map[bool][][]string{true: {rows[0]}, false: {rows[0]}}
			for _, row := range rows[1:] {
				first := slices.Contains(prompts[:len(prompts)/2], row[0])
				halves[first] = append(halves[first], row)
			}
			for _, cluster := range []string{"", lb.NoClusters} {
				board := func(first bool) *lb.Board {
					options := lb.TallyOptions{OverallOnly: true, Cluster: cluster}
					return rank(t, read(t, lb.Records(name, halves[first]), options, lb.ReadOptions{}), lb.Options{}).Overall()
				}
				one, other := board(true), board(false)
				for _, x := range one.Entries {
					if y := other.Entry(x.Model); y != nil {
						if all[cluster]++; 2*math.Abs(x.Rating-y.Rating) > math.Hypot(*x.Upper-*x.Lower, *y.Upper-*y.Lower) {
							clashes[cluster]++
						}
					}
				}
			}
		}
		widened, plain := 100*clashes[""]/all[""], 100*clashes[lb.NoClusters]/all[lb.NoClusters]
		if t.Logf("%s: %.1f%% clash, and %.1f%% as independent votes", name, widened, plain); widened > float64(trials(12, 8)) || plain < 15 {
			t.Error("want about 5% by default, and far more without clusters")
		}
	}
}

func TestWorkedValuesOfRealVotes(t *testing.T) {
	for path, want := range map[string]map[string]float64{
		"data/mtbench/human.jsonl":          {"gpt-4": 15.689},
		"data/llmfao/crowd-comparisons.csv": {"GPT 4": 42.850, "Weaver 12k": 31.023},
	} {
		tally := read(t, votefile.Open(sharedtest.Path(t, path)), lb.TallyOptions{OverallOnly: true}, lb.ReadOptions{})
		board := rank(t, tally, lb.Options{Intervals: lb.IntervalsSandwich}).Overall()
		for model, stdError := range want {
			near(t, model, *board.Entry(model).StdError, stdError, 1e-3)
		}
	}
}
