package cell

import (
	"encoding/json"
	"slices"
	"strings"
)

const listAdvice = `write it as a JSON list, best first, such as ["ash", ["birch", "cedar"]]`

var (
	badRanking = &Fault{Cause: "bad ranking", Advice: "it needs two or more names, best first, as in ash>birch=cedar"}
	badList    = &Fault{Cause: "bad ranking", Advice: "it needs two or more names in quotes; " + listAdvice}

	ambiguousRanking = &Fault{
		Cause: "ambiguous ranking", Advice: "a sign in it may be part of a name; " + listAdvice, Fatal: true,
	}
	numberedRanking = &Fault{
		Cause: "ambiguous ranking", Fatal: true,
		Advice: "numbers in a list may be the models or their places; put the models' names in quotes, best first",
	}
)

// Ranking reads a cleaned cell such as ash>birch=cedar, or a JSON list in which an inner list is a tie.
// It returns the clean names in each place, best first: at least two, and none empty.
func Ranking(text string) ([][]string, *Fault) {
	read, bad := signedRanking, badRanking
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		read, bad = listedRanking, badList
	}
	places, fault := read(text)
	if names := slices.Concat(places...); fault == nil && (len(names) < 2 || slices.Contains(names, "")) {
		return nil, bad
	}
	return places, fault
}

func listedRanking(text string) ([][]string, *Fault) {
	if !strings.ContainsAny(text, `"\`) {
		text = strings.ReplaceAll(text, "'", `"`) // as pandas writes a list to CSV
	}
	var list []any
	if json.Unmarshal([]byte(text), &list) != nil {
		return nil, badList
	}
	places := make([][]string, len(list))
	for i, place := range list {
		tied, isTie := place.([]any)
		if !isTie {
			tied = []any{place}
		}
		for _, item := range tied {
			switch item := item.(type) {
			case string:
				places[i] = append(places[i], Clean(item))
			case float64:
				return nil, numberedRanking
			default:
				return nil, badList
			}
		}
	}
	return places, nil
}

// signedRanking splits at > and =, except within brackets, as in "ash (t=0.7)".
func signedRanking(text string) ([][]string, *Fault) {
	places := [][]string{nil}
	var depth, start int
	var spaced, tight, arrow bool
	for i := range len(text) {
		switch sign := text[i]; {
		case sign == '(' || sign == '[' || sign == '{':
			depth++
		case sign == ')' || sign == ']' || sign == '}':
			depth = max(depth-1, 0)
		case depth > 0:
		case sign == '<':
			return nil, badRanking
		case sign == '>' || sign == '=':
			before, after := strings.HasSuffix(text[:i], " "), strings.HasPrefix(text[i+1:], " ")
			spaced, tight = spaced || before && after, tight || sign == '=' && !before && !after
			arrow = arrow || strings.HasSuffix(text[:i], "-")
			last := len(places) - 1
			places[last], start = append(places[last], Clean(text[start:i])), i+1
			if sign == '>' {
				places = append(places, nil)
			}
		}
	}
	last := len(places) - 1
	places[last] = append(places[last], Clean(text[start:]))
	if depth > 0 || arrow || spaced && tight || slices.ContainsFunc(places, looksLikeSetting) {
		return nil, ambiguousRanking
	}
	return places, nil
}

// looksLikeSetting reports whether a tie is more likely one name, such as top_p=0.9.
func looksLikeSetting(tied []string) bool {
	isNumber := func(text string) bool {
		_, fault := Number([]byte(text), DecimalPoint)
		return fault == nil
	}
	return !isNumber(tied[0]) && slices.ContainsFunc(tied[1:], isNumber)
}
