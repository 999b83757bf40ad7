package cli

import "testing"

func TestFrozenEndings(t *testing.T) {
	const header = "model_a,model_b,wins_a,wins_b"
	inFolder(t, map[string]string{
		"old.csv": header + " / ash,birch,30,20", "new.csv": header + " / new,ash,10,30",
		"pins.csv": "model,rating / ash,1100 / birch,1000",
	})
	checkEndings(t, []ending{
		{"old.csv -o board.json -o board.csv", statusDone, ""},
		{"new.csv --frozen board.json", statusDone, "frozen"},
		{"new.csv --frozen board.csv --brief", statusDone, "frozen"},
		{"new.csv --frozen pins.csv --format csv", statusDone, ",ash,1100,,,1100,,0,0,0,0,0,0,1\n"},
		{"new.csv --frozen board.json --head-to-head --format html", statusDone, "frozen"},
		{"new.csv --frozen board.json --format svg", statusDone, "frozen"},
		{"new.csv --frozen board.json --format method", statusDone, "2 models keep"},
		{"new.csv --frozen board.json -o board.json", statusUsage, "board.json"},
		{"new.csv --frozen pins.csv -o pins.csv", statusUsage, "pins.csv"},
		{"new.csv --frozen board.json --ties drop", statusUsage, "made with --ties half"},
		{"new.csv --frozen pins.csv --anchor ash=1", statusUsage, "--frozen sets the scale"},
		{"new.csv --frozen old.csv", statusFailed, `--frozen: `},
		{"history new.csv --frozen pins.csv", statusUsage, "--frozen"},
	})
}
