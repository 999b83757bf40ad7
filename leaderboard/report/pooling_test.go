package report_test

import (
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

// pooledDocument has a topic that matters and a language that does not.
func pooledDocument(t *testing.T, by ...string) *report.Document {
	t.Helper()
	tally := leaderboard.NewTally(leaderboard.TallyOptions{By: by})
	err := tally.Read(t.Context(), leaderboard.Records("votes", [][]string{
		{"model_a", "model_b", "wins_a", "wins_b", "topic", "language", "year"},
		{"ash", "birch", "30", "10", "games", "Go", "2024"}, {"ash", "birch", "10", "30", "web", "Go", "2024"},
		{"ash", "birch", "30", "10", "games", "C", "2024"}, {"ash", "birch", "10", "30", "web", "C", "2024"},
	}), leaderboard.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := leaderboard.Rank(t.Context(), tally, leaderboard.Options{Pool: true})
	if err != nil {
		t.Fatal(err)
	}
	return report.Leaderboard(result)
}

func TestFindingsAreInEveryFormat(t *testing.T) {
	const topic, language = "Topic matters: a model", "By language, no difference shown"
	d := pooledDocument(t)
	if err := validate(t, "leaderboard", write(t, d, report.FormatJSON, report.Options{})); err != nil {
		t.Error(err)
	}
	for _, c := range []struct {
		format report.Format
		report.Options
	}{
		{format: report.FormatTable}, {format: report.FormatMarkdown}, {format: report.FormatLaTeX},
		{format: report.FormatHTML}, {report.FormatTable, report.Options{Brief: true}},
		{report.FormatTable, report.Options{Wide: true, Slice: "topic"}},
		{report.FormatMarkdown, report.Options{Slice: "topic=web"}},
	} {
		text := strings.Join(strings.Fields(write(t, d, c.format, c.Options)), " ")
		if !strings.Contains(text, topic) || strings.Contains(text, language) != (c.Slice == "") {
			t.Errorf("%+v:\n%s", c, text)
		}
		if !strings.Contains(text, "is stronger in") {
			t.Errorf("%+v names no standout", c)
		}
	}

	text := strings.Join(strings.Fields(write(t, d, report.FormatTable, report.Options{})), " ")
	if !strings.Contains(text, `"ash" is stronger in "games", and weaker in "web"`) || strings.Count(text, "varies by") != 1 {
		t.Errorf("the table is:\n%s", text)
	}
	text = write(t, pooledDocument(t, "year"), report.FormatTable, report.Options{})
	if !strings.Contains(text, "nothing was pooled") {
		t.Errorf("with one slice:\n%s", text)
	}
}
