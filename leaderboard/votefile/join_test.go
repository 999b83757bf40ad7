package votefile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/check/rowstest"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/votefile"
)

func TestJoinsAcrossFormats(t *testing.T) {
	wide := func(prefix string) string {
		var names strings.Builder
		for i := range 10_000 {
			fmt.Fprint(&names, ",", prefix, i)
		}
		return names.String()
	}
	blanks := strings.Repeat(",", 10_000)
	for name, c := range map[string]struct{ left, right, want string }{
		"decimal comma in the joined key": {"id,a\n8,x\n", "id;topic\n8,0;web\n", "topic"},
		"decimal comma in the own key":    {"id;a\n-8,0;x\n", `{"id":-8,"topic":"web"}`, "topic"},
		"path in another letter case":     {"id,a\n8,x\n", `{"id":8.0,"Meta":{"Topic":"web"}}`, "meta.topic"},
		"very many columns":               {"id" + wide("l") + "\n8" + blanks, "id,topic" + wide("r") + "\n8,web" + blanks, "topic"},
	} {
		inFolder(t, map[string]string{"left": c.left, "right": c.right})
		join, err := rows.NewJoin(votefile.Open("right"), "id")
		if err != nil {
			t.Fatal(err)
		}
		var found []rowstest.Row
		err = rows.Each(t.Context(), join.Onto(votefile.Open("left")), rowstest.Hint("id"), func(table *rows.Table) error {
			found, err = rowstest.Scan(t.Context(), table, 1, rowstest.Wants(c.want))
			return err
		})
		if err != nil || len(found) != 1 || found[0].Cells[0] != "web" {
			t.Errorf("%s: got %v, %v", name, found, err)
		}
	}
}
