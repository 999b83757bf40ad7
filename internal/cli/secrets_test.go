package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/votearrow"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// planted matches the voter's id and address, and the secret model, in any spelling.
var planted = regexp.MustCompile(`(?i)zebra|mallory|203\.0\.113`)

func inFolderWithSecrets(t *testing.T) {
	t.Helper()
	votes, judge := "id,model_a,model_b,winner,voter,email,client_ip,matchup,length,date", "id,winner"
	for i := range 60 {
		model, winner := []string{"ash", "cedar", "zebra-9"}[i%3], []string{"a", "b", "a", "tie", "b", "a", "b"}[i%7]
		voter, address := fmt.Sprint("v", i%11), fmt.Sprint("192.0.2.", i%11)
		if i%10 == 0 {
			voter, address = "mallory", "203.0.113.7"
		}
		votes += fmt.Sprintf(" / %d,%s,birch,%s,%s,%[4]s@example.com,%s,birch vs %s,%d,2024-0%d-05",
			i, model, winner, voter, address, strings.ToUpper(model), i%5-2, 1+i%2)
		judge += fmt.Sprintf(" / %d,a", i)
	}
	inFolder(t, map[string]string{
		"v.csv": votes + " / 60,zebra-9,zebra-9,a,v1,,,,0,2024-01-05", "judge.csv": judge,
		"models.csv": "model,base,beats Zebra 9 / ash,Zebra9 base,yes / birch,,no / zebra-9,,",
	})
}

func TestNoSecretIsPublished(t *testing.T) {
	inFolderWithSecrets(t)
	const (
		voters = " --where voter!=mallory --where email!~^mallory --where client_ip!=203.0.113.7"
		// The last two names are in no vote, as after a typo or on a quiet day.
		excluded = voters + " --exclude zebra-9 --where model_b!=zebra-9 --exclude zebra-10"
		renamed  = voters + " --rename zebra-9=anon --rename zebra-10=anon"
		hidden   = voters + " --hide zebra-9 --by matchup --models models.csv --only model!=zebra-9 --where id!~z.bra|zebra"
	)
	lines := []string{
		"v.csv --head-to-head --anchor zebra-9=1000" + hidden,
		"v.csv --pool --rename zebra-9=anon --hide anon --by matchup,model_a",
		"history v.csv" + strings.Replace(hidden, " --by matchup", "", 1),
		"winrate v.csv" + hidden,
		"winrate v.csv --baseline zebra-9 --hide zebra-9",
		"winrate v.csv --control length" + hidden,
		"render excluded.json", "compare excluded.json renamed.json --exclude zebra-10",
	}
	for _, command := range []string{
		"v.csv", "v.csv --frozen plain.json --head-to-head", "history v.csv", "winrate v.csv", "pairs v.csv", "audit v.csv", "decide v.csv",
		"agree v.csv judge.csv --on id", "count v.csv",
	} {
		lines = append(lines, command+excluded, command+renamed)
	}
	checkEndings(t, []ending{
		{"v.csv -o plain.json", statusDone, ""},
		{"v.csv -o excluded.json" + excluded, statusDone, ""},
		{"v.csv -o renamed.json" + renamed, statusDone, ""},
	})

	for _, line := range lines {
		written := 0
		for format := range strings.FieldsSeq("table json csv markdown html svg latex method parquet") {
			var stdout, stderr bytes.Buffer
			switch Run(t.Context(), strings.Fields(line+" --format "+format), nil, &stdout, &stderr) {
			case statusUsage: // not every command has every format
				continue
			case statusFailed:
				t.Errorf("%s as %s: %s", line, format, &stderr)
			}
			written++
			if found := planted.FindString(unpacked(t, format, stdout.Bytes())); found != "" {
				t.Errorf("%s as %s publishes %q", line, format, found)
			}
		}
		if written < 2 {
			t.Errorf("%s is written in only %d formats", line, written)
		}
	}

	for _, format := range []string{"html", "parquet"} { // the search would find them
		var stdout bytes.Buffer
		Run(t.Context(), []string{"v.csv", "--format", format}, nil, &stdout, io.Discard)
		if added := unpacked(t, format, stdout.Bytes())[stdout.Len():]; !planted.MatchString(added) {
			t.Errorf("nothing is unpacked from %s", format)
		}
	}
}

// unpacked returns an output, and then the text that is compressed in it.
func unpacked(t *testing.T, format string, output []byte) string {
	t.Helper()
	text := bytes.NewBuffer(bytes.Clone(output))
	for _, packed := range regexp.MustCompile(`H4sI[A-Za-z0-9+/]+=*`).FindAll(output, -1) { // gzip in base64
		content, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(packed)))
		if err == nil {
			_, err = text.ReadFrom(content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if format != "parquet" {
		return text.String()
	}
	source := votefile.Options{Formats: []votefile.Format{votearrow.Format()}}.FromReader(format, bytes.NewReader(output))
	err := rows.Each(t.Context(), source, rows.Hint{}, func(table *rows.Table) error {
		var wants []rows.Want
		for _, name := range table.Columns {
			wants = append(wants, rows.Want{Name: name})
		}
		_, err := rows.Walk(t.Context(), table, wants, rows.Rules{}, func(row rows.Row) error {
			_, err := fmt.Fprintln(text, row.Cells)
			return err
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestCompareHidesWhatAnEarlierVersionRecorded(t *testing.T) {
	inFolderWithSecrets(t)
	checkEndings(t, []ending{{"v.csv --exclude zebra-9 --where voter!=mallory -o new.json", statusDone, ""}})
	old := strings.NewReplacer(`"excluded": 1`, `"exclude": ["zebra-9"]`, "(hidden)", "mallory").Replace(readFile(t, "new.json"))
	if !strings.Contains(old, "zebra") || !strings.Contains(old, "mallory") {
		t.Fatal("nothing was planted")
	}
	var stdout, stderr bytes.Buffer
	args := strings.Fields("compare - new.json --fail-on method_changed")
	if status := Run(t.Context(), args, strings.NewReader(old), &stdout, &stderr); status != statusDone {
		t.Errorf("status %d: %s", status, &stderr)
	}
	if planted.Match(stdout.Bytes()) {
		t.Errorf("it prints a secret:\n%s", &stdout)
	}
}

func TestNoErrorRepeatsAURL(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": threeToOne})
	for _, url := range []string{"https://kim:mallory@example.invalid/a.json", "s3://bucket/a.json?token=mallory#x"} {
		for _, line := range []string{
			"@", "render @", "compare @ @", "compare mine=@ v.csv", "agree v.csv @", "count @", "v.csv --ban @",
			"v.csv --align-to=@", "v.csv --frozen @", "v.csv --join @ --join-on p", "v.csv --models @", "v.csv -o @",
		} {
			var out bytes.Buffer
			status := Run(t.Context(), strings.Fields(strings.ReplaceAll(line, "@", url)), nil, &out, &out)
			if status == statusDone || planted.Match(out.Bytes()) {
				t.Errorf("%s: status %d: %s", line, status, &out)
			}
		}
	}
}
