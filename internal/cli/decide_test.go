package cli

import (
	"os"
	"testing"
)

func TestDecideEndings(t *testing.T) {
	const header = "model_a,model_b,wins_a,wins_b"
	inFolder(t, map[string]string{
		"won.csv": header + " / new,old,70,30", "close.csv": header + " / new,old,65,35", "lost.csv": header + " / new,old,20,180",
		"none.csv": header,
		// Either answer wins 3 to 1 when it is the longer, and new mostly is.
		"wordy.csv": header + ",length_a,length_b / new,old,900,300,30,10 / new,old,100,300,10,30",
	})
	const gate = " --candidate new --baseline old"
	checkEndings(t, []ending{
		{"decide won.csv", statusDone, `Settled: "new" is the best.`},
		{"decide close.csv", statusUndecided, `leave "old" in contention`},
		{"decide close.csv --margin 30", statusDone, "within 30 points"},
		{"decide close.csv --level 0.8", statusDone, "Settled"},
		{"decide won.csv" + gate, statusDone, "Pass"},
		{"decide close.csv" + gate, statusUndecided, "Undecided"},
		{"decide lost.csv -o lost.json -o -" + gate, statusGateFailed, "Fail"},
		{"render lost.json", statusDone, `Fail: "new" is worse than "old".`},
		{"decide wordy.csv" + gate, statusDone, "Pass"},
		{"decide wordy.csv --control length" + gate, statusUndecided, "Undecided"},
		{"decide none.csv --add new --add old --draw 1 --format csv" + gate, statusUndecided, "a,b,p\n"},
		{"decide none.csv", statusFailed, "no votes"},
		{"decide won.csv --candidate New --baseline old", statusFailed, `--add does not enter it; did you mean "new"?`},
		{"decide won.csv --candidate new", statusUsage, "both --candidate and --baseline"},
		{"decide won.csv --candidate= --baseline=", statusUsage, "empty"},
		{"decide won.csv --margin -1", statusUsage, "--margin is -1"},
		{"decide won.csv --margin NaN", statusUsage, "--margin is NaN"},
		{"decide won.csv --by topic", statusUsage, "no slices"},
		{"decide close.csv --draw 3 -o next.csv", statusUndecided, ""},
		{"decide won.csv --draw 3 -o next.csv", statusDone, ""},
	})
	if draws, err := os.ReadFile("next.csv"); string(draws) != "a,b,p\n" {
		t.Errorf("once it is settled, the draws are %q, %v", draws, err)
	}
}
