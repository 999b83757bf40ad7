package cli

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

const twice = "would count them twice"

func inFolderWithCopies(t *testing.T) {
	t.Helper()
	const monday = "model_a,model_b,winner,second,language / ash,birch,a,b,Go / ash,birch,b,b,C / ash,birch,a,a,C"
	long := monday + strings.Repeat(" / ash,birch,a,a,Go", 400)
	inFolder(t, map[string]string{
		"mon.csv": monday, "copy.csv": monday, "days/day=1/v.csv": monday, "days/day=2/v.csv": monday,
		"tue.csv":  "model_a,model_b,winner,second,language / ash,birch,a,a,C / ash,birch,b,b,C / ash,birch,a,b,Go",
		"long.csv": long + " / ash,birch,a,a,Go", "alike.csv": long + " / ash,birch,b,a,Go",
		"none.csv": "model_a,model_b,winner", "none2.csv": "model_a,model_b,winner",
		"square.csv": ",ash,birch / ash,0,3 / birch,1,0", "square2.csv": ",ash,birch / ash,0,3 / birch,1,0",
		"v.json": `[{"model_a": "ash", "model_b": "birch", "winner": "a"}]`,
	})
	for _, name := range []string{"mon.csv", "long.csv", "v.json"} {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		if _, err := io.WriteString(w, readFile(t, name)); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name+".gz", packed.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestACopyIsRefused(t *testing.T) {
	inFolderWithCopies(t)
	checkEndings(t, []ending{
		{"count mon.csv.gz -o mon.parquet", statusDone, ""},
		{"count long.csv -o long.parquet", statusDone, ""},
		{"count mon.parquet tue.csv -o both.parquet", statusDone, ""},
		{"count mon.csv --where language=Go -o go.parquet", statusDone, ""},
		{"count mon.csv -o counts.csv", statusDone, ""},

		{"mon.csv copy.csv", statusFailed, "copy.csv repeats votes that are in mon.csv"},
		{"mon.csv copy.csv", statusFailed, "--unique none"},
		{"mon.csv mon.csv.gz", statusFailed, twice},
		{"long.csv.gz alike.csv long.csv", statusFailed, twice},
		{"v.json v.json.gz", statusFailed, twice},
		{"square.csv square2.csv", statusFailed, twice},
		{"long.parquet long.csv", statusFailed, twice},
		{"both.parquet mon.csv", statusFailed, twice},
		{"both.parquet mon.parquet", statusFailed, twice},
		{"go.parquet mon.csv", statusFailed, twice},
		{"days mon.parquet", statusFailed, twice},
		{"winrate mon.csv copy.csv --baseline ash", statusFailed, twice},
		{"count mon.csv copy.csv", statusFailed, twice},
	})
	var stderr bytes.Buffer
	stdin := strings.NewReader(readFile(t, "mon.csv"))
	if Run(t.Context(), []string{"-", "mon.parquet"}, stdin, io.Discard, &stderr); !strings.Contains(stderr.String(), twice) {
		t.Errorf("a copy on standard input: %s", &stderr)
	}
}

func TestWhatOnlyLooksLikeACopyIsCounted(t *testing.T) {
	inFolderWithCopies(t)
	checkEndings(t, []ending{
		{"count mon.csv -o mon.parquet", statusDone, ""},
		{"count tue.csv -o tue.parquet", statusDone, ""},
		{"count mon.csv --where language=Go -o go.parquet", statusDone, ""},
		{"count mon.parquet --where language=C -o c.parquet", statusDone, ""},
		{"count mon.csv --columns winner=second -o second.parquet", statusDone, ""},
	})
	for line, want := range map[string]int64{
		"mon.csv tue.csv": 6, "mon.parquet tue.parquet": 6, "long.csv alike.csv": 808, "mon.csv none.csv none2.csv": 3,
		"days": 6, "mon.csv copy.csv --by @file": 6, "go.parquet c.parquet": 3, "mon.parquet second.parquet": 6,
		"mon.csv copy.csv --unique none": 6,
	} {
		expectVotes(t, line, want)
	}
}

func TestARetryChangesNothing(t *testing.T) {
	inFolderWithCopies(t)
	const add = "count all.parquet tue.csv --where language=C -o all.parquet"
	checkEndings(t, []ending{{"count mon.csv --where language=C -o all.parquet", statusDone, ""}, {add, statusDone, ""}})
	before := readFile(t, "all.parquet")
	checkEndings(t, []ending{
		{add, statusDone, ""},
		{"count mon.csv.gz all.parquet --where language=C -o all.parquet", statusDone, ""},
		{"count all.parquet tue.csv -o all.parquet", statusFailed, twice},
		{add + " long.csv", statusFailed, twice},
		{"count all.parquet tue.csv --where language=C -o other.parquet", statusFailed, twice},
	})
	if readFile(t, "all.parquet") != before {
		t.Error("the counts have changed")
	}
	expectVotes(t, "all.parquet", 4)
}

func TestARepeatedVoteIDCountsOnce(t *testing.T) {
	const header = "vote_id,model_a,model_b,winner,voter,topic / 1,ash,birch,a,kim,T / "
	for row, want := range map[string]int64{
		"1,ash,birch,a,kim,T": 1, "1,birch,ash,model_b,kim,T": 1,
		"2,ash,birch,a,kim,T": 2, "1,ash,birch,b,kim,T": 2, "1,ash,cedar,a,kim,T": 2,
		"1,ash,birch,a,lee,T": 2, "1,ash,birch,a,kim,U": 2,
		",ash,birch,a,kim,T / ,ash,birch,a,kim,T / NA,ash,birch,a,kim,T / NA,ash,birch,a,kim,T": 5,
	} {
		inFolder(t, map[string]string{"v.csv": header + row})
		expectVotes(t, "v.csv", want)
		expectVotes(t, "v.csv --cluster none", want)
	}
	inFolder(t, map[string]string{
		"v.csv": header + "1,ash,birch,a,kim,T", "w.csv": header + "2,ash,birch,a,kim,T",
		"ballots.csv": "vote_id,ranking / 1,ash>birch / 1,ash>birch",
	})
	checkEndings(t, []ending{{"v.csv --fail-on " + string(leaderboard.WarnRepeatedVotes), statusFailed, "1 row"}})
	expectVotes(t, "v.csv --unique none", 2)
	expectVotes(t, "v.csv w.csv", 3)
	expectVotes(t, "ballots.csv", 2)
}
