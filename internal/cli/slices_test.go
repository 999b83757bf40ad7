package cli

import "testing"

func TestSliceFlags(t *testing.T) {
	const votes = "model_a,model_b,winner,ui,topic,prompt / ash,birch,a,b,web,1 / ash,birch,b,,art,1"
	inFolder(t, map[string]string{"v.csv": votes, "w.csv": votes})
	checkEndings(t, []ending{
		{"v.csv --pool", statusDone, "too little in each slice"},
		{"v.csv --pool --cluster prompt --intervals none", statusDone, "pooled"},
		{"v.csv --pool --position-bias", statusUsage, "--pool does not cover"},
		{"v.csv --aspects ui --format json", statusDone, `"dimension": "aspect"`},
		{"v.csv --align-to overall --format json", statusDone, `"aligned_to_overall": true`},
		{"v.csv --format json", statusDone, `"aligned_to_overall": true`},
		{"v.csv --align-to none --anchor ash=1000", statusUsage, "choose one"},
		{"v.csv w.csv --by @file", statusDone, "file: w.csv"},
		{"winrate v.csv w.csv --by @file --baseline ash", statusDone, "file: w.csv"},
		{"agree v.csv --label winner,prompt --labels 1=a --by @file", statusDone, "file: v.csv"},
		{"sql --dialect spark --table votes --by @file", statusUsage, "one table"},

		{"v.csv --format json -o overall", statusDone, ""},
		{"v.csv --align-to ./overall --format json", statusDone, `"aligned": true`},
	})
}
