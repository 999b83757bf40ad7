package audit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard/audit"
)

const savedAudit = `{"schema":"btrank.audit/1","lead":{"places":1},
	"voters":{"unusual":[{"voter":"15"}],"rings":[{"voters":["15","ann"]}]}}`

var bans = map[string][]string{
	"15\nann\n":                                   {"15", "ann"},
	"\ufeffann \r\n\r\n15.0\r\n15":                {"15", "ann"},
	"15\rann\r":                                   {"15", "ann"},
	"\xff\xfe1\x005\x00\r\x00\n\x00\xe9\x00":      {"15", "é"}, // as PowerShell saves it
	`"15"` + "\n" + `"Ann ""A"", B"`:              {"15", `Ann "A", B`},
	"{6F9619FF-8B86}\n[deleted]\n[2001:db8::1]\n": {"[2001:db8::1]", "[deleted]", "{6F9619FF-8B86}"},
	"\n \n":               nil,
	"\ufeff" + savedAudit: {"15", "ann"},
	`{"schema":"btrank.audit/1","lead":{"places":1},"voters":null}`: nil,
}

func TestReadBan(t *testing.T) {
	for text, want := range bans {
		if got, err := audit.ReadBan(strings.NewReader(text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"Ren\xe9\n":                         "not UTF-8",
		savedAudit[:60]:                     "not a saved result",
		`{"schema":"btrank.leaderboard/1"}`: "btrank.audit/1 is needed",
		`["15", "ann"]`:                     "one id on each line",
		"[\n15,\n70\n]":                     "one id on each line",
		"finding,model,opponent\nlead,a,b":  "one id on each line",
		"PK\x03\x04\x00\x00":                "one id on each line",
	} {
		if got, err := audit.ReadBan(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func FuzzReadBan(f *testing.F) {
	for text := range bans {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := audit.ReadBan(strings.NewReader(text)); err == nil && !slices.IsSorted(got) {
			t.Errorf("got %q", got)
		}
	})
}
