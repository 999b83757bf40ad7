package leaderboard_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

// counted returns the counts of some sources, as the records of their CSV.
func counted(t *testing.T, options lb.CountOptions, sources ...lb.Source) (*lb.Counts, [][]string) {
	t.Helper()
	counts, err := lb.Count(t.Context(), lb.Concat(sources...), options)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := counts.Table.WriteCSV(&file); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(&file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return counts, records
}

func TestCountsKeepIDsAsHashes(t *testing.T) {
	// Stored counts hold such hashes, so that of "abc" must never change.
	const head, abc = "model_a model_b winner ", "78af5f94892f3950"
	for _, c := range []struct {
		lines, cluster, want string
		holdsIDs             bool
	}{
		{"a,b,winner,uid,user x,y,a,abc,anon x,y,a,abc,", "", "prompt_hash voter_hash count] [x y model_a " + abc + "  2", true},
		{"a,b,winner,uid,user x,y,a,1,abc x,y,a,2,abc", "user", "voter_hash count] [x y model_a " + abc + " 2", true},
		{"a,b,winner,uid,user x,y,a,1,u x,y,a,2,v", lb.NoClusters, "count] [x y model_a 2", false},
		{"a,b,winner,judge x,y,a,abc x,y,a,other", "", "voter_hash count] [x y model_a  2", false},
		{"a,b,winner,judge x,y,a,abc", "judge", "voter_hash count] [x y model_a " + abc + " 1", true},
		{"model_a,model_b,winner,count x,y,model_a,3", "game", "count] [x y model_a 3", false},
	} {
		counts, records := counted(t, lb.CountOptions{Cluster: c.cluster}, table(c.lines))
		if got := fmt.Sprint(records); got != "[["+head+c.want+"]]" || counts.HoldsIDs != c.holdsIDs {
			t.Errorf("%s by %q: got %s, and HoldsIDs %v", c.lines, c.cluster, got, counts.HoldsIDs)
		}
	}
}

// Each day has the same few rankings, many of them cast twice.
func ballotsOfADay(rng *rand.Rand, header string) [][]string {
	records := [][]string{append([]string{"ranking", "count"}, strings.Fields(header)...)}
	for range 60 {
		names := []string{"ash", "birch", "cedar", "elm"}
		id := rng.IntN(5)
		names[0], names[id%4] = names[id%4], names[0]
		rng.Shuffle(2, func(i, j int) { names[1+i], names[1+j] = names[1+j], names[1+i] })
		record := []string{strings.Join(names[:2+rng.IntN(3)], ">"), fmt.Sprint(1 + rng.IntN(2))}
		for range strings.Fields(header) {
			record = append(record, []string{"", "1", "2", "3", "4"}[id])
			id = rng.IntN(5)
		}
		records = append(records, record)
	}
	return records
}

func TestCountsOfBallotsGiveTheirIntervals(t *testing.T) {
	for header, columns := range map[string]string{
		"": "ballot", "prompt": "prompt,ballot", "voter": "ballot,voter", "prompt voter": "prompt,voter",
		"prompt judge": "prompt",
	} {
		rng := rand.New(rand.NewPCG(3, 3))
		var days []lb.Source
		for day := range 3 {
			days = append(days, lb.Records(fmt.Sprint(day), ballotsOfADay(rng, header)))
		}
		_, first := counted(t, lb.CountOptions{}, days[0])
		_, added := counted(t, lb.CountOptions{}, lb.Records("first", first), days[1])
		_, last := counted(t, lb.CountOptions{}, days[2])

		ranked := func(sources ...lb.Source) *lb.Result {
			return rank(t, read(t, lb.Concat(sources...), lb.TallyOptions{}, lb.ReadOptions{}), lb.Options{})
		}
		got, want := ranked(lb.Records("added", added), lb.Records("last", last)), ranked(days...).Overall()
		if got.Method.Cluster != columns || want.Widening < 1.1 {
			t.Errorf("with %q the clusters are %q, and the widening %v", header, got.Method.Cluster, want.Widening)
		}
		for _, e := range want.Entries {
			tolerance := 1e-6
			if header == "prompt judge" { // the ballots within a prompt are no longer told apart
				tolerance = 0.03 * (*e.Upper - *e.Lower)
			}
			near(t, header+": the lower end", *got.Overall().Entry(e.Model).Lower, *e.Lower, tolerance)
		}
	}
}
