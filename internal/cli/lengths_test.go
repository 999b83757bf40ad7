package cli

import (
	"math"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

func TestEveryCommandCountsCharacters(t *testing.T) {
	inFolder(t, map[string]string{
		"v.csv":     "id,model_a,model_b,winner,answer / 1,ash,elm,a,né / 2,ash,elm,b,日本 / 3,ash,elm,a,long / 4,ash,elm,a,",
		"judge.csv": "id,winner / 1,a / 2,a / 3,a / 4,a",
	})
	for _, command := range readingCommands {
		readingCase{options: "--columns size=len(answer) --where size=2", votes: 2}.check(t, command)
	}
	checkEndings(t, []ending{{"v.csv --columns size=len(reply) --by size", statusFailed, "len(reply)"}})
}

func TestAlpacaEvalHasALength(t *testing.T) {
	// The longer answer wins 3 to 1, and its contrast is (3 − 1) / (3 + 1).
	inFolder(t, map[string]string{
		"v.csv": "generator_1,generator_2,preference,output_1,output_2,count / " +
			"base,ash,2,x,xxx,90 / base,ash,1,x,xxx,30 / base,ash,2,xxx,x,10 / base,ash,1,xxx,x,30",
	})
	board := resultOf(t, leaderboard.ReadResult, "v.csv --control length --resamples 0", nil).Overall()
	if got, want := board.Coefficients[0].Estimate, 2*math.Log(3); math.Abs(got-want) > 1e-6 {
		t.Errorf("the coefficient is %v, want %v", got, want)
	}
}

func TestAQueryCountsCharacters(t *testing.T) {
	const query = "sql --table votes --by size --columns size=len(answer) --dialect "
	checkEndings(t, []ending{
		{query + "mysql", statusDone, "COALESCE(CHAR_LENGTH(t.`answer`), 0)"},
		{query + "sqlite", statusDone, `COALESCE(LENGTH(t."answer"), 0)`},
	})
}

func TestEveryFormatHasThePlainRate(t *testing.T) {
	inFolder(t, map[string]string{
		"v.csv": "model_a,model_b,wins_a,wins_b,one,other / ash,base,90,30,xxx,x / ash,base,10,30,x,xxx",
	})
	const rates = "winrate v.csv --baseline base --control length --columns length_a=len(one),length_b=len(other)"
	checkEndings(t, []ending{{rates + " -o rates.json", statusDone, ""}})
	for format, want := range map[string]string{
		"table": "62.5%", "markdown": "62.5%", "html": "62.5%", "svg": "plain 62.5%", "latex": `62.5\%`,
		"json": `"raw_win_rate": 0.625`, "csv": ",0.625\n", "method": `alike in "length"`,
	} {
		checkEndings(t, []ending{{"render rates.json --format " + format, statusDone, want}})
	}
}
