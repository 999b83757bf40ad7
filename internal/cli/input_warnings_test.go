package cli

import (
	"bytes"
	"strings"
	"testing"
)

func TestEveryCommandWarnsOfItsInputAndCanFailOnIt(t *testing.T) {
	const header = "id,model_a,model_b,winner,note"
	for _, c := range []struct{ code, rows, options string }{
		{"one_sided", header + strings.Repeat(" / 1,ash,elm,0,x / 2,ash,elm,1,x", 10), "--labels 0=tie,1=a,2=b"},
		{"null_like_name", header + " / 1,ash,elm,a,x / 2,NULL,elm,a,x", ""},
		{"filter_unreadable", header + " / 1,ash,elm,a,VERO / 2,ash,elm,a,true", "--where note!=true"},
		{"filter_idle", header + " / 1,ash,elm,a,15 / 2,ash,elm,a,70", "--where note!=15,70"},
		{"unread_column", "id,model_a,model_b,winner,Votes / 1,ash,elm,a,1", ""},
	} {
		t.Run(c.code, func(t *testing.T) {
			inFolder(t, map[string]string{"v.csv": c.rows, "judge.csv": "id,winner / 1,a / 2,a"})
			for _, command := range readingCommands {
				var stdout, stderr bytes.Buffer
				args := strings.Fields(command + " " + c.options + " --fail-on " + c.code)
				status := Run(t.Context(), args, nil, &stdout, &stderr)
				if status != statusFailed || !strings.Contains(stderr.String(), c.code) {
					t.Errorf("%s ends with status %d: %s", command, status, &stderr)
				}
			}
		})
	}
}
