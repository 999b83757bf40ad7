package cli

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
)

func TestJudgesMeanWhatTheySay(t *testing.T) {
	swapped := plainHeader + ",swapped" + fortyVotes(",false") + repeat(30, "ash,birch,b,true") + repeat(10, "ash,birch,a,true")
	opposed := repeat(30, "ash,birch,a,b") + repeat(10, "ash,birch,b,a")
	agreeing := repeat(30, "ash,birch,a,a") + repeat(10, "ash,birch,b,b")
	const twoGames = "model_a,model_b,g1_winner,g2_winner"
	strong := plainHeader + repeat(10, "ash,birch,A>>B") + repeat(10, "ash,birch,[[B>A]]")
	const raw = `{"model":"ash","baseline":"birch","games":[{"score":"B>>A"},{"score":"B>A"}]}` +
		` / {"model":"ash","baseline":"birch","games":[{"score":"A>>B"},{"score":null}]}`
	const human = "model_a,model_b,human_vote,judgment / ash,birch,a,b / ash,birch,a,b / ash,birch,a,b / ash,birch,b,a"
	const annotations = "generator_1,generator_2,preference,annotator / birch,ash,1.75,oak / birch,cedar,1.5,"
	checkMeanings(t, []meaning{
		{"swapped, unread", swapped, "", 0, "swapped=swapped"},
		{"swapped", swapped, "--columns swapped=swapped", 3, ""},
		{"swapped, denied", swapped, "--columns swapped=", 1, ""},
		{"swapped, filtered", swapped, "--where swapped=false", 3, ""},
		{"swapped names", plainHeader + ",swapped" + repeat(3, "ash,birch,ash,1") + " / ash,birch,birch,0", "", 3, ""},
		{"swapped names, named", plainHeader + ",s" + repeat(3, "ash,birch,ash,1") + " / ash,birch,a,1", "--columns swapped=s", 3, ""},
		{"swapped counts", "a,b,wins_a,wins_b,s / ash,birch,20,5,no / ash,birch,5,10,yes", "--columns swapped=s", 3, ""},

		{"a second by position", plainHeader + ",second" + opposed, "--columns swapped_winner=second", 3, ""},
		{"a second by name", plainHeader + ",second" + repeat(3, "ash,birch,a,ash") + " / ash,birch,b,a",
			"--columns swapped_winner=second", 3, ""},
		{"a second, unread", plainHeader + ",winner_swapped" + opposed, "", 0, "swapped_winner=winner_swapped"},
		{"opposed", twoGames + opposed, "", 0, "agree on 0 of 40"},
		{"opposed among ties", twoGames + opposed + repeat(40, "ash,birch,tie,tie"), "", 0, "swapped_winner=g2_winner"},
		{"opposed, named", twoGames + opposed, "--columns swapped_winner=g2_winner", 3, ""},
		{"opposed, denied", twoGames + opposed, "--columns swapped_winner=", 1, ""},
		{"turned twice", twoGames + agreeing, "--columns swapped_winner=g2_winner", 0, "second_winner=g2_winner"},
		{"agreeing", twoGames + agreeing, "", 3, ""},
		{"too few to tell", twoGames + repeat(19, "ash,birch,a,b"), "", 1, ""},
		{"a tenth agree", twoGames + repeat(18, "ash,birch,a,b") + repeat(2, "ash,birch,a,a"), "", 11.0 / 9, ""},

		{"strong", strong, "", 3, ""},
		{"strong, weighed", strong, "--strong-weight 2", 2, `"strong_weight": 2`},
		{"strong, explained", strong, "--labels A>>B=a", 1, ""},
		{"strong with weights", plainHeader + ",weight / ash,birch,A>>B,2 / ash,birch,b,3", "", 2, ""},
		{"strong and plain", twoGames + " / ash,birch,A>>B,A>B / ash,birch,b,b", "", 2, ""},
		{"nothing strong", "a,b,score / ash,birch,1", "--strong-weight 2", 0, "weighs labels"},
		{"raw judgments", raw, "", 3, "unjudged"},
		{"a number of games", records(3, `{"task":#,"model":"ash","score":2,"games":3}`) +
			repeat(4, `{"task":#,"model":"birch","score":1,"games":3}`) + ` / {"task":3,"model":"ash","score":0,"games":3}`, "", 3, ""},

		{"error", plainHeader + fortyVotes("") + " / ash,birch,error", "", 3, "unjudged"},
		{"error in the second", twoGames + agreeing + " / ash,birch,a,error", "", 3, "unjudged"},
		{"a model called error", plainHeader + fortyVotes("") + " / ash,error,error / ash,error,a", "", 3, `"used": 42`},

		{"human and judge", human, "", 0, `"judgment"`},
		{"the human", human, "--columns winner=human_vote", 3, ""},
		{"the judge", human, "--columns winner=judgment", 1.0 / 3, ""},
		{"human and nested judge", `{"model_a":"ash","model_b":"birch","human_vote":"a","feedback":{"x":{"o.1":{"judgment":"b"}}}}`,
			"", 0, "feedback.x.o.1.judgment"},

		{"other annotators", annotations + "elm", "", 0, "did not face the same judges"},
		{"other annotators, pooled", annotations + "elm", "--columns judge=", 3, ""},
		{"one annotator", annotations + "oak", "", 3, ""},
	})
}

// A swapped row is the row with every column of its two sides exchanged.
func TestSwappedRowsTakeTheirFeaturesAlong(t *testing.T) {
	const header = plainHeader + ",language_a,language_b,length_a,length_b,s"
	const common = " / ash,birch,a,Go,Go,9,2,0 / ash,birch,b,Go,C,3,2,0 / birch,ash,a,C,Go,1,2,0 / ash,birch,tie,C,C,4,4,0"
	inFolder(t, map[string]string{
		"flagged.csv": header + common + repeat(3, "ash,birch,a,Go,C,5,1,1"),
		"turned.csv":  header + common + repeat(3, "birch,ash,a,C,Go,1,5,0"),
	})
	const options = " --columns swapped=s --control length --position-bias"
	got := resultOf(t, leaderboard.ReadResult, "flagged.csv"+options, nil)
	want := resultOf(t, leaderboard.ReadResult, "turned.csv"+options, nil)
	if diff := cmp.Diff(want.Boards, got.Boards); diff != "" {
		t.Error(diff)
	}
}

func TestEveryCommandRefusesJudgesThatDiffer(t *testing.T) {
	const games = `"games":[{"score":"A>B"},{"score":"A>B"}]}`
	inFolder(t, map[string]string{
		"raw.jsonl":  `{"model":"ash","judge":"oak",` + games + ` / {"model":"birch","judge":"elm",` + games,
		"alpaca.csv": "generator_1,generator_2,preference,annotator / birch,ash,2,oak / birch,ash,1,elm",
	})
	checkEndings(t, []ending{
		{"winrate raw.jsonl", statusFailed, "--where judge=NAME"},
		{"count raw.jsonl", statusFailed, "--where judge=NAME"},
		{"winrate raw.jsonl --columns judge=", statusDone, ""},
		{"winrate alpaca.csv --format json", statusDone, "several_judges"},
	})
}

func TestAgreeScoresWhatTheJudgeSaid(t *testing.T) {
	// People always vote for A, and the judge does on 30 of 40 items.
	judge := func(header, right, wrong string) string {
		return "id," + header + repeat(30, "r#,"+right) + repeat(10, "w#,"+wrong)
	}
	nested := func(id, verdict string) string {
		return `{"id":"` + id + `#","human_vote":"a","feedback":{"unified":{"oak":{"judgment":"` + verdict + `"}}}}`
	}
	opposed := judge("g1_winner,g2_winner", "a,b", "b,a")
	twice := judge("winner", "a", "b") + repeat(30, "r#,b") + repeat(10, "w#,a")
	const files, columns = "people.csv j --on id", "j --label people,one,two"
	for name, c := range map[string]struct{ file, args, refusal string }{
		"beside human_vote": {judge("human_vote,judgment", "a,a", "a,b"), files, ""},
		"nested":            {records(30, nested("r", "a")) + repeat(10, nested("w", "b")), files, ""},
		"two nested":        {nested("r", "a") + " / " + strings.Replace(nested("w", "b"), "oak", "elm", 1), files, "several judges"},
		"human_vote alone":  {judge("human_vote", "a", "b"), files, ""},
		"two games":         {judge("g1_winner,g2_winner", "a,a", "a,b"), files, ""},
		"the first game":    {opposed, files + " --label human_vote,g1_winner", ""},
		"opposed games":     {opposed, files, "swapped_winner=g2_winner"},
		"a second, named":   {opposed, files + " --columns swapped_winner=g2_winner", ""},
		"a second, alone":   {judge("winner_swapped", "b", "a"), files + " --label human_vote,winner_swapped", "swapped_winner="},
		"the same, named": {judge("winner_swapped", "b", "a"),
			files + " --label human_vote,winner_swapped --columns swapped_winner=winner_swapped", ""},
		"swapped, unread":   {judge("winner,swapped", "b,true", "b,false"), files, "swapped=swapped"},
		"swapped":           {judge("winner,swapped", "b,true", "b,false"), files + " --columns swapped=swapped", ""},
		"swapped, mistyped": {judge("winner", "a", "b"), files + " --columns swapped=s", `no file has the column "s"`},
		"is_tie":            {judge("winner,is_tie", "a,0", "a,1"), files, ""},
		"opposed rows":      {twice, files, "the repeated verdicts"},
		"opposed columns":   {judge("people,one,two", "a,a,b", "a,b,a"), columns, "swapped_winner=NAME"},
		"a column, named":   {judge("people,one,two", "a,a,b", "a,b,a"), "j --label people,two --columns swapped_winner=two", ""},
		"a column, swapped": {judge("people,one,s", "a,b,1", "a,b,0"), "j --label people,one --columns swapped=s", ""},
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"people.csv": judge("human_vote", "a", "a"), "j": c.file})
			if c.refusal != "" {
				var stderr strings.Builder
				status := Run(t.Context(), strings.Fields("agree "+c.args), nil, &stderr, &stderr)
				if status == statusDone || !strings.Contains(stderr.String(), c.refusal) {
					t.Errorf("status %d: %s", status, &stderr)
				}
				return
			}
			result := resultOf(t, agreement.ReadResult, "agree "+c.args, nil)
			if got := result.Results[0].Accuracy.Estimate; math.Abs(*got-0.75) > 1e-9 {
				t.Errorf("the accuracy is %v, want 0.75", *got)
			}
		})
	}
}
