package cli

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

const plainHeader = "model_a,model_b,winner"

// repeat returns n copies of a line, as [inFolder] takes them after a header. # stands for the copy's number.
func repeat(n int, line string) string {
	var lines strings.Builder
	for i := range n {
		lines.WriteString(" / " + strings.ReplaceAll(line, "#", strconv.Itoa(i)))
	}
	return lines.String()
}

// records is [repeat] for the first lines of a file without a header.
func records(n int, line string) string { return strings.TrimPrefix(repeat(n, line), " / ") }

// meaning is a file, and what rank must make of it.
type meaning struct {
	name, file, options string

	odds    float64 // of ash against birch; 0 if the file is refused
	message string  // in the refusal, a note or a warning
}

func checkMeanings(t *testing.T, cases []meaning) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			inFolder(t, map[string]string{"v": c.file})
			var stdout, stderr bytes.Buffer
			args := strings.Fields("v --prior 0 --intervals none --format json " + c.options)
			status := Run(t.Context(), args, nil, &stdout, &stderr)
			if (status == statusDone) != (c.odds > 0) || !strings.Contains(stderr.String()+stdout.String(), c.message) {
				t.Fatalf("status %d, want odds of %v and %q: %s", status, c.odds, c.message, &stderr)
			}
			if c.odds == 0 {
				return
			}
			result, err := leaderboard.ReadResult(&stdout)
			if err != nil {
				t.Fatal(err)
			}
			estimates := map[string]float64{}
			for _, entry := range result.Overall().Entries {
				estimates[entry.Model] = entry.Estimate
			}
			if odds := math.Pow(10, (estimates["ash"]-estimates["birch"])/400); math.Abs(odds-c.odds) > 1e-3 {
				t.Errorf("the odds are %v, want %v", odds, c.odds)
			}
		})
	}
}

// fortyVotes returns 40 votes of which ash wins 30, each followed by some more cells.
func fortyVotes(more string) string {
	return repeat(30, "ash,birch,a"+more) + repeat(10, "ash,birch,b"+more)
}

func TestTimesMeanWhatTheySay(t *testing.T) {
	dated := func(header, early, late string) string {
		return "model_a,model_b,wins_a,wins_b," + header + " / ash,birch,0,50," + early + " / ash,birch,30,10," + late
	}
	checkMeanings(t, []meaning{
		{"compact", dated("at", "20240114093000", "20240814093000"), "--where at>=2024-04", 3, ""},
		{"day first", dated("at", "03/01/2024", "03/08/2024"), "--where at>=2024-04 --dates dmy", 3, ""},
		{"month first", dated("at", "03/08/2024", "08/03/2024"), "--where at>=04/01/2024 --dates mdy", 3, ""},
		{"no order", dated("at", "03/01/2024", "03/08/2024"), "--where at>=2024-04", 0, "--dates dmy or --dates mdy"},
		{"no such order", dated("at", "1", "2"), "--dates ymd", 0, "dmy or mdy"},
		{"a year", dated("tstamp", "1700000000", "1710000000"), "--where tstamp>=2024", 3, ""},
		{"a duration", dated("time", "900", "2500"), "--where time>=2000", 3, ""},
		{"a cut month", dated("period", "2024-01", "2024-02"), "--where period>=2024-02-10", 0, "only part"},
		{"whole weeks", dated("period", "2024-W05", "2024-W06"), "--where period>=2024-02-05", 3, ""},
	})
	inFolder(t, map[string]string{
		"both.csv":  dated("time,date", "2500,03/01/2024", "900,03/08/2024"),
		"alone.csv": dated("time", "2500000000", "9000000000"),
	})
	checkEndings(t, []ending{
		{"count both.csv --every month --dates dmy", statusDone, "2024-08,30"},
		{"count alone.csv --every month", statusFailed, "not a date"},
	})
}

func TestRowsInsideJSON(t *testing.T) {
	const win, loss = `{"model_a":"ash","model_b":"birch","winner":"a"}`, `{"model_a":"ash","model_b":"birch","winner":"b"}`
	const games = `[` + win + `,` + win + `,` + loss + `,` + win + `]`
	const won, tied = `{"winner":"ash","loser":"birch"}`, `{"winner":"birch","loser":"ash","tie":true}`
	checkMeanings(t, []meaning{
		{"a document", `{"run":{"games":` + games + `}}`, "--records run.games", 3, ""},
		{"a list in each line", records(2, `{"topic":"T","games":`+games+`}`), "--records games", 3, `"value": "T"`},
		{"the hint", records(2, `{"games":`+games+`}`), "", 0, "--records"},
		{"an outer count is no count", `{"count":4,"games":` + games + `}`, "--records games", 3, `"votes": 4,`},
		{"a mistyped list", records(2, win), "--records game", 0, `no list at "game"`},
		{"no JSON", "x,y / 1,2", "--records games", 0, "is not JSON"},
		{"a late tie", records(5000, won) + repeat(5000, tied), "", 3, ""},
		{"another late key", records(5000, win) + repeat(1, loss[:len(loss)-1]+`,"anony":false}`), "", 0, "anony=anony"},
		{"a late key, named", records(4500, win) + repeat(1500, loss) + repeat(9, loss[:len(loss)-1]+`,"anony":false}`),
			"--columns anony=anony", 3, "not_anonymous"},
		{"a late key of no meaning", records(4500, win) + repeat(1500, loss[:len(loss)-1]+`,"note":1}`), "", 3, ""},
	})
}

func TestLogsMeanWhatTheySay(t *testing.T) {
	anony := plainHeader + ",anony" + fortyVotes(",True") + repeat(20, "ash,birch,b,False")
	const grouped = " / ash,birch,a,30 / ash,birch,b,10"
	const counts = "model_a,model_b,wins_a,wins_b"
	const mirrored = " / ash,birch,30,10 / birch,ash,10,30 / ash,cedar,5,6 / cedar,ash,6,5"
	const shares = " / ash,birch,0.75,40"
	checkMeanings(t, []meaning{
		{"not anonymous", anony, "", 3, "not_anonymous"},
		{"anony filtered", anony, "--where anony~.", 1, ""},
		{"anony off", anony, "--columns anony=", 1, ""},
		{"anony unknown", plainHeader + ",anony" + fortyVotes(","), "", 3, ""},

		{"grouped", plainHeader + ",total" + grouped, "", 0, "count=total"},
		{"grouped winners", "winner,loser,size / ash,birch,30 / birch,ash,10", "", 0, "count=size"},
		{"grouped, named", plainHeader + ",total" + grouped, "--columns count=total", 3, ""},
		{"grouped, denied", plainHeader + ",total" + grouped, "--columns count=", 1, ""},
		{"n repeats a vote", plainHeader + ",n" + fortyVotes(",7"), "", 3, "unread_column"},
		{"n numbers the rows", plainHeader + ",n / ash,birch,a,1 / birch,ash,a,2", "", 1, ""},
		{"size is a word", plainHeader + ",size / ash,birch,a,large / ash,birch,b,7", "", 1, ""},
		{"total of two scores", "a,b,score_a,score_b,total / ash,birch,3,1,4 / birch,ash,5,2,7", "", 1, ""},

		{"is_tie", plainHeader + ",is_tie" + repeat(20, "ash,birch,a,false") + repeat(20, "ash,birch,b,true"), "", 3, ""},
		{"a tie without a winner", plainHeader + ",draw / ash,birch,ash,0 / ash,birch,,1", "", 3, ""},
		{"the odds of a draw", plainHeader + ",draw" + fortyVotes(",3.4"), "", 3, ""},
		{"the number of a draw", plainHeader + ",draw" + fortyVotes(",#"), "", 0, "tie="},
		{"no flag of ties", plainHeader + ",draw" + fortyVotes(",#"), "--columns tie=", 3, ""},

		{"a third side", plainHeader + ",model_c" + fortyVotes(",cedar"), "", 0, "third model"},
		{"a third side, denied", plainHeader + ",model_c" + fortyVotes(",cedar"), "--columns model=", 3, ""},
		{"an empty third side", plainHeader + ",model_c" + fortyVotes(","), "", 3, ""},

		{"a fraction with a count", "model_a,model_b,score,count" + shares, "", 0, "win_rate=score"},
		{"a fraction, named", "model_a,model_b,score,count" + shares, "--columns score=score", 3, ""},
		{"a rate named as the score", "a,b,rate,count" + shares, "--columns score=rate", 3, "share_with_count"},
		{"share_a", "model_a,model_b,share_a,count" + shares, "", 3, ""},
		{"whole scores with a count", "model_a,model_b,score,count / ash,birch,1,30 / ash,birch,0,10", "", 3,
			`"score" is the share of "model_a"`},

		{"both ways", counts + mirrored, "", 0, "both ways"},
		{"both ways, denied", counts + mirrored, "--columns swapped=", 3, ""},
		{"rates both ways", "a,b,win_rate,count / ash,birch,.75,4 / birch,ash,.25,4 / ash,x,.5,2 / x,ash,.5,2", "", 0, "both ways"},
		{"both orders", counts + mirrored + " / ash,cedar,1,0", "", 3, ""},
		{"home and away", counts + " / ash,birch,1,0 / birch,ash,0,1 / birch,x,1,0 / x,birch,0,1 / x,ash,1,0 / ash,x,0,1", "", 1, ""},
	})
}

func TestAMissingVoterIsNobody(t *testing.T) {
	voted := func(voter string) string {
		return plainHeader + ",voter" + repeat(30, "ash,birch,a,"+voter) + repeat(10, "ash,birch,b,u#")
	}
	checkMeanings(t, []meaning{
		{"NA", voted("NA"), "--cap 5", 3, "missing_voter"},
		{"NULL", voted("NULL"), "--cap 5", 3, "missing_voter"},
		{"a name", voted("Nan Li"), "--cap 5", 0.5, ""},
	})
	inFolder(t, map[string]string{"v.csv": voted("NULL"), "ban.txt": "NULL / u1"})
	checkEndings(t, []ending{
		{"count v.csv --ban ban.txt", statusDone, ",30\n"},
		{"audit v.csv --format json", statusDone, "no voter is given for 30 votes"},
	})
}

func TestEloPlaysInOrderOfTime(t *testing.T) {
	const won, lost = " / ash,birch,a,", " / ash,birch,b,"
	for name, c := range map[string]struct {
		files   []string // in each case but a refusal, ash wins and then loses, and so ends behind
		options string
		refusal string
	}{
		"Unix time":      {files: []string{"tstamp" + lost + "1700000000.5" + won + "1700000000.25"}},
		"across files":   {files: []string{"date" + lost + "2024-02-01", "date" + won + "2024-01-01"}},
		"in one day":     {files: []string{"date" + won + "2024-01-01" + lost + "2024-01-01"}},
		"a missing time": {files: []string{"date" + won + "2024-01-01" + lost}},
		"day first":      {files: []string{"date" + lost + "01/02/2024" + won + "02/01/2024"}, options: "--dates dmy"},
		"named":          {files: []string{"at" + lost + "2024-02-01" + won + "2024-01-01"}, options: "--columns time=at"},
		"denied":         {files: []string{"date" + won + "2024-02-01" + lost + "2024-01-01"}, options: "--columns time="},
		"durations":      {files: []string{"time" + won + "2500000000" + lost + "900"}},
		"no times":       {files: []string{"period" + won + "2" + lost + "1"}},
		"ambiguous":      {files: []string{"date" + won + "01/02/2024"}, refusal: "--dates"},
		"a bad time":     {files: []string{"date" + won + "2024-02-01" + lost + "soon"}, refusal: "time="},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{}
			for i, file := range c.files {
				files["votes/"+strconv.Itoa(i)+".csv"] = plainHeader + "," + file
			}
			inFolder(t, files)
			line := "votes --method elo --intervals none " + c.options
			if c.refusal != "" {
				checkEndings(t, []ending{{line, statusFailed, c.refusal}})
			} else if first := resultOf(t, leaderboard.ReadResult, line, nil).Overall().Entries[0]; first.Model != "birch" {
				t.Errorf("%s is first", first.Model)
			}
		})
	}
}
