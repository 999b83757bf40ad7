package votes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/leaderboard/types"
)

// UsualLabel returns the outcome that arenas and judges mean by a label, or 0.
func UsualLabel(label string) tally.Outcome {
	compared, _ := comparison(label)
	return cmp.Or(types.OutcomeOf(label), compared)
}

// Labels holds the labels that the user has explained.
type Labels map[string]tally.Outcome

// OutcomeNamed returns the outcome that a word on the right of Labels stands for, or 0.
func OutcomeNamed(word string) tally.Outcome {
	return map[string]tally.Outcome{
		"a": tally.WinA, "b": tally.WinB, "tie": tally.Tie, "bothbad": tally.BothBad, "skip": tally.Skip,
	}[cell.Fold(word)]
}

// parseLabels checks a map from labels to the names of outcomes.
func parseLabels(given map[string]string) (Labels, error) {
	labels := Labels{}
	for _, label := range slices.Sorted(maps.Keys(given)) {
		outcome := OutcomeNamed(given[label])
		if outcome == 0 {
			return nil, usage.Errorf("{Labels}: %s is given the outcome %s; "+
				"the outcomes are a, b, tie, both_bad and skip",
				message.Quote(label), message.Quote(given[label]))
		}
		if earlier := labels.Outcome(label); earlier != 0 && earlier != outcome {
			return nil, usage.Errorf("{Labels}: %s is given two outcomes; "+
				"letter case, spaces and hyphens do not tell labels apart", message.Quote(label))
		}
		labels[LabelKey(label)] = outcome
	}
	return labels, nil
}

// Outcome returns the outcome that the user gave a label, or 0.
func (l Labels) Outcome(label string) tally.Outcome { return l[LabelKey(label)] }

// LabelKey returns the form in which labels are compared: folded, and with 1.0 as 1.
func LabelKey(label string) string { return cell.Key(cell.Fold(label)) }

// LabelUnder returns the outcome of a label that the user has not explained, or 0, given the headers of
// the two sides. A label that names a side's column means that column, also after Columns a=right,b=left.
func LabelUnder(a, b, label string) tally.Outcome {
	switch folded := cell.Fold(label); {
	case folded == "":
		return 0
	case folded == cell.Fold(a):
		return tally.WinA
	case folded == cell.Fold(b):
		return tally.WinB
	case isHomeAndAway(a, b):
		return venueLabel(label)
	case isHomeAndAway(b, a):
		return venueLabel(label).Swapped()
	case UsualLabel(a) == tally.WinB || UsualLabel(b) == tally.WinA:
		return UsualLabel(label).Swapped()
	}
	return UsualLabel(label)
}

func isHomeAndAway(home, away string) bool {
	return strings.Contains(cell.Fold(home), "home") || strings.Contains(cell.Fold(away), "away")
}

// venueLabel reads a label of sports results, with the home side as A. There, "A" is an away win.
func venueLabel(label string) tally.Outcome {
	switch cell.Fold(label) {
	case "h", "home", "homewin":
		return tally.WinA
	case "a", "away", "awaywin":
		return tally.WinB
	case "d":
		return tally.Tie
	}
	if outcome := UsualLabel(label); outcome == tally.Tie || outcome == tally.BothBad {
		return outcome
	}
	return 0
}

// explainsBothSides reports whether the user has said which labels are wins for each side.
func (l Labels) explainsBothSides() bool {
	outcomes := slices.Collect(maps.Values(l))
	return slices.Contains(outcomes, tally.WinA) && slices.Contains(outcomes, tally.WinB)
}

// DefaultStrongWeight is how many plain verdicts A>>B is worth, as in Arena-Hard.
const DefaultStrongWeight = 3

// comparison reads a verdict as Arena-Hard's judges write it, such as A>B or [[B>>A]]. It returns 0 for other text.
func comparison(label string) (outcome tally.Outcome, strong bool) {
	switch strings.Trim(cell.Fold(label), "[]") {
	case "a>>b", "b<<a":
		return tally.WinA, true
	case "a>b", "b<a":
		return tally.WinA, false
	case "a=b", "b=a":
		return tally.Tie, false
	case "a<b", "b>a":
		return tally.WinB, false
	case "a<<b", "b>>a":
		return tally.WinB, true
	}
	return 0, false
}
