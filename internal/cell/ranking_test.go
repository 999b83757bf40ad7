package cell

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"unicode/utf8"
)

var rankings = map[string]string{
	"ash>birch=cedar":                 "[[ash] [birch cedar]]",
	"ash > birch = cedar":             "[[ash] [birch cedar]]",
	"ash (t=0.7) > ash (t>1)":         "[[ash (t=0.7)] [ash (t>1)]]",
	"3>1=2":                           "[[3] [1 2]]",
	`["a>b", ["t=1", " c "]]`:         "[[a>b] [t=1 c]]",
	"['ash', 'birch']":                "[[ash] [birch]]",
	"":                                "bad ranking",
	"ash, birch":                      "bad ranking",
	"ash>>birch":                      "bad ranking",
	"ash>=birch":                      "bad ranking",
	"ash<birch>cedar":                 "bad ranking",
	`["ash"]`:                         "bad ranking",
	`["ash", null]`:                   "bad ranking",
	`[{"model": "ash"}, {"model":1}]`: "bad ranking",
	"[2, 1, 3]":                       "ambiguous ranking",
	"ash > mode=fast":                 "ambiguous ranking",
	"top_p=0.9>top_k=40":              "ambiguous ranking",
	"ash->birch":                      "ambiguous ranking",
	"ash>birch (new>cedar":            "ambiguous ranking",
}

func TestRanking(t *testing.T) {
	for text, want := range rankings {
		places, fault := Ranking(text)
		got := fmt.Sprint(places)
		if fault != nil {
			got = fault.Cause
		}
		if got != want {
			t.Errorf("%s is read as %s, want %s", text, got, want)
		}
	}
}

// FuzzRanking checks that whatever is read has two names or more, and is read the same from a JSON list.
func FuzzRanking(f *testing.F) {
	for text := range rankings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		places, fault := Ranking(Clean(text))
		if fault != nil {
			return
		}
		if names := slices.Concat(places...); len(names) < 2 || slices.Contains(names, "") {
			t.Fatalf("%q is read as %q", text, places)
		}
		if !utf8.ValidString(text) { // JSON cannot hold it, and the reader refuses such a cell before this
			return
		}
		places = slices.DeleteFunc(places, func(tied []string) bool { return len(tied) == 0 })
		list, _ := json.Marshal(places)
		if again, _ := Ranking(string(list)); !reflect.DeepEqual(again, places) {
			t.Errorf("%q is read as %q, but %s as %q", text, places, list, again)
		}
	})
}
