package cli

import (
	"testing"

	"golang.org/x/text/encoding/htmlindex"
)

func encoded(t *testing.T, name, text string) string {
	t.Helper()
	encoding, err := htmlindex.Get(name)
	if err != nil {
		t.Fatal(err)
	}
	text, err = encoding.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestNoEncodingIsGuessed(t *testing.T) {
	for name, models := range map[string]string{
		"shift_jis": "小田,成田", "gbk": "通义,文心", "windows-1251": "Ёлка,Ясень", "windows-1252": "Curaçao,Éire",
	} {
		t.Run(name, func(t *testing.T) {
			text := "a,b,winner / " + models + ",a"
			inFolder(t, map[string]string{
				"v.csv":      encoded(t, name, text),
				"utf8.csv":   text,
				"marked.csv": "\ufeff" + text,
			})
			flag := " --encoding " + name
			checkEndings(t, []ending{
				{"count v.csv", statusFailed, "--encoding"},
				{"count v.csv --skip-bad-rows", statusFailed, `"CSV UTF-8"`},
				{"count v.csv" + flag, statusDone, models + ",model_a,1"},
				{"count v.csv marked.csv" + flag, statusDone, models + ",model_a,2"},
				{"count v.csv utf8.csv" + flag, statusFailed, "utf8.csv: it is UTF-8"},
			})
		})
	}
}

func TestOnlyNeededCellsMustDecode(t *testing.T) {
	inFolder(t, map[string]string{
		"v.csv":       "a,b,winner,prompt,id,caf\xe9,kind / ash,elm,a,\xff,\xfe,\xe9,x / ash,elm,b,\xfe,\xff,\xe9,\xe9",
		"tasks.csv":   "task,model,score / \xfe,ash,2 / \xfe,elm,1 / \xff,ash,2 / \xff,elm,1",
		"other.csv":   "prompt,winner / \xfe,b / \xff,a",
		"topics.csv":  "prompt,topic / \xff,art / \xfe,web",
		"unfit.csv":   "a,b,winner / x\x81,x\x8d,a",
		"mangled.csv": "a,b,winner / x\ufffd,y,a",
		"halves.csv":  "a,b,winner / x\xc3,y,a / \xa9,y,a",
		"square.csv":  ",Cura\xe7ao,elm / Cura\xe7ao,0,3 / elm,1,0",
		"late.csv":    "a,b,winner,kind / ash,elm,a,x / \xe9,elm,a,y",
		"v.jsonl":     `{"a": "Éire", "b": "elm", "winner": "a"}`,
	})
	checkEndings(t, []ending{
		{"rank v.csv --unique id --format json", statusDone, `"used": 2`},
		{"rank tasks.csv --format json", statusDone, `"used": 4`},
		{"winrate v.csv --baseline elm --format json", statusDone, `"prompts": 2`},
		{"agree v.csv other.csv --on prompt --format json", statusDone, `"items": 2`},
		{"count v.csv --join topics.csv --join-on prompt", statusDone, "model_b,web"},
		{"count late.csv --where kind=x", statusDone, "ash,elm"},
		{"count mangled.csv", statusDone, "x\ufffd,y"},
		{"count v.jsonl --encoding gbk", statusDone, "Éire"},
		{"count square.csv --encoding latin1", statusDone, "Curaçao,elm,model_a,3"},

		{"count v.csv --by kind", statusFailed, `line 3, column "kind", value "\xe9": not UTF-8`},
		{"count v.csv --where kind!=é", statusFailed, "--encoding"},
		{"count v.csv --by café", statusFailed, "--encoding"},
		{"count square.csv", statusFailed, "--encoding"},
		{"count halves.csv", statusFailed, "line 2"},
		{"count unfit.csv --encoding windows-1252", statusFailed, "--encoding"},
		{"count v.csv --encoding ansi", statusUsage, `no encoding called "ansi"`},
	})
}

func TestTheEncodingCoversEveryTable(t *testing.T) {
	inFolder(t, map[string]string{
		"v.csv":      "a,b,winner,q,voter / ash,elm,a,1,Ren\xe9 / ash,elm,b,1,Jos\xe9",
		"plain.csv":  "a,b,winner,q / ash,elm,a,1",
		"topics.csv": "q,topic / 1,caf\xe9",
		"models.csv": "model,maker / ash,Citro\xebn / elm,Fiat",
		"ban.txt":    "Jos\xe9",
		"board.csv":  "model,rating / \xc9ire,3 / elm,2 / ash,1",
	})
	for _, c := range []ending{
		{"count plain.csv --join topics.csv --join-on q", statusDone, "café"},
		{"rank plain.csv --models models.csv", statusDone, "Citroën"},
		{"rank v.csv --ban ban.txt --format json", statusDone, `"used": 1`},
		{"compare one=board.csv other=board.csv --format json", statusDone, "Éire"},
	} {
		checkEndings(t, []ending{
			{c.line, statusFailed, "--encoding"},
			{c.line + " --encoding windows-1252", c.status, c.words},
		})
	}
}
