package conceal

import (
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard/reading"
)

func TestANameIsFoundInAnySpelling(t *testing.T) {
	names := New([]string{"zebra-9", "ash", "gpt-4", "秘密"}, []string{"gpt-4-turbo"})
	for text, want := range map[string]string{
		"birch vs ZEBRA-9":     "birch vs (hidden)",
		"runs/Zebra9_2024.csv": "runs/(hidden)_2024.csv",
		"zebra 9, then ash":    "(hidden), then (hidden)",
		"这是秘密模型":               "这是(hidden)模型",
		"zebra-90":             "zebra-90",
		"Washington":           "Washington",
		"GPT-4 Turbo or gpt4":  "GPT-4 Turbo or (hidden)",
		"":                     "",
	} {
		if got := names.Text(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestANearMissIsRefused(t *testing.T) {
	models := []string{"anon", "birch", "zebra-9", "zebra-10"}
	record := reading.Record{Rename: reading.Renamings{"okapi": "anon"}, Exclude: []string{"zebra-8"}}
	for name, missed := range map[string]string{
		"zebra9": "zebra-9", "Zebra 9": "zebra-9", "zebar-9": "zebra-9", "zebra": "zebra-10", "okapi": "anon",
		"birch,anon": "anon", "zebra-9": "", "zebra-8": "", "walrus": "",
	} {
		_, err := Hide([]string{name}, models, record)
		if (err == nil) != (missed == "") || err != nil && !strings.Contains(err.Error(), `leave "`+missed) {
			t.Errorf("%q: got %v, want it to miss %q", name, err, missed)
		}
	}
}

func TestNoValueOfAVoterIsRecorded(t *testing.T) {
	record := reading.Record{Voter: "who", Columns: []string{"voter=person"}}
	for column := range strings.FieldsSeq("voter IP email E-Mail WorkerId user.email client_ip ip_address userid who person") {
		record.Where = []string{column + "!=kim"}
		if got := Reading(record).Where; !slices.Equal(got, []string{column + "!=(hidden)"}) {
			t.Errorf("%s is recorded as %q", column, got)
		}
	}
	for column := range strings.FieldsSeq("zip membership user_language judge_model") {
		record.Where = []string{column + "=x"}
		if got := Reading(record).Where; !slices.Equal(got, record.Where) {
			t.Errorf("%s is recorded as %q", column, got)
		}
	}
}
