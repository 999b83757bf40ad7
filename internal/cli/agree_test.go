package cli

import (
	"math"
	"testing"

	"github.com/btrank/btrank/internal/check/sharedtest"
	"github.com/btrank/btrank/leaderboard/agreement"
)

func TestAgreeGivesMTBenchsTable5(t *testing.T) {
	t.Chdir(sharedtest.Path(t, "data/mtbench"))
	for flag, want := range map[string][2][2]float64{"": {{886, 1343}, {871, 1325}}, "--drop-ties": {{727, 859}, {731, 864}}} {
		result := resultOf(t, agreement.ReadResult, "agree human.jsonl gpt4_pair.jsonl --on question_id,turn --where judge~^expert --by turn "+flag, nil)
		for turn, s := range result.Results[1:] {
			if got := [2]float64{math.Round(*s.Accuracy.Estimate * float64(s.Items)), float64(s.Items)}; got != want[turn] || len(result.Results) != 3 {
				t.Errorf("turn %s %s: right and items are %v, want %v", s.Value, flag, got, want[turn])
			}
		}
	}
}

func TestAgreeGivesPandaLMsKappas(t *testing.T) {
	t.Chdir(sharedtest.Path(t, "data/pandalm"))
	result := resultOf(t, agreement.ReadResult, "agree testset-v1.json --label annotator1,annotator2,annotator3", nil)
	for i, want := range []float64{0.85, 0.88, 0.86} {
		if s := result.Results[i]; math.Abs(*s.Kappa.Estimate-want) > 0.005 {
			t.Errorf("%s and %s have kappa %v, want %v", s.Reference, s.Judge, *s.Kappa.Estimate, want)
		}
	}
}

// The files have the fields of BigCodeReward, with made-up votes.
func TestAgreeFlags(t *testing.T) {
	inFolder(t, map[string]string{
		"people.csv": "chat_session_id,model_A,model_B,human_vote,category_name / 1,x,y,vote_model_A,Games / 2,x,y,vote_both_bad,Games / 3,y,x,vote_model_B,Web",
		"with/j.jsonl": `{"chat_session_id": "1", "judgment": "vote_model_A"} / {"chat_session_id": "2", "judgment": "vote_tie"} / ` +
			`{"chat_session_id": "3", "judgment": "vote_model_B"}`,
		"without/j.jsonl": `{"chat_session_id": "1", "judgment": "vote_model_A"} / {"chat_session_id": "2", "judgment": "vote_tie"} / ` +
			`{"chat_session_id": "3", "judgment": "error"}`,
	})
	const both = "agree people.csv ran=with/j.jsonl read=without/j.jsonl --on chat_session_id "
	for flags, want := range map[string][2]float64{ // the second judge's accuracy, and the first one's lead
		"": {2.0 / 3, 1.0 / 3}, "--invalid drop": {1, 0}, "--both-bad keep": {1.0 / 3, 1.0 / 3}, "--drop-ties": {0.5, 0.5},
		"--where topic=Games --by none": {1, 0}, "--label human_vote,judgment,judgment --labels error=b": {1, 0},
	} {
		result := resultOf(t, agreement.ReadResult, both+flags, nil)
		d := result.Differences[0]
		if got := [2]float64{*result.Results[1].Accuracy.Estimate, *d.Accuracy.Estimate}; got != want || d.Left != "ran" || d.Right != "read" {
			t.Errorf("%s: got %v for %s less %s, want %v", flags, got, d.Left, d.Right, want)
		}
	}
	checkEndings(t, []ending{
		{both + "--format csv", statusDone, "topic,Web,people,read,"},
		{both + "--cluster category_name --format json", statusDone, `"cluster": "category_name"`},
		{both + "--fail-on invalid_answers", statusFailed, `"error"`},
		{both + "-o with/j.jsonl", statusUsage, "with/j.jsonl"},
		{both + "--score-range 1,5", statusUsage, "--score-range"},
		{"agree people.csv a=with/j.jsonl a=without/j.jsonl --on chat_session_id", statusUsage, "another name"},
		{"agree people.csv with/j.jsonl", statusUsage, "--on"},
		{"agree people.csv absent.csv --on chat_session_id", statusFailed, "absent.csv"},
		{"agree", statusUsage, "no file"},
	})
}
