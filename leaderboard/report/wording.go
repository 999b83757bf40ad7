package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

var provisionalLegend = fmt.Sprintf("A %q means provisional: the model has under %d votes on that board.",
	view.Mark, estimate.ProvisionalVotes)

func levelText(level float64) string { return strconv.FormatFloat(100*level, 'g', 10, 64) + "%" }

// sentences joins those that are not empty.
func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

func warningsOf(warnings []leaderboard.Warning) []view.Warning {
	return lists.Map(warnings, func(w leaderboard.Warning) view.Warning {
		shown := view.Warning{Text: cmp.Or(w.Message, string(w.Code)), Kind: string(w.Code), Advice: w.Advice.String()}
		unnamed := func(model string) bool { return !strings.Contains(shown.Text, message.Quote(model)) }
		if slices.ContainsFunc(w.Models, unnamed) {
			shown.Names = w.Models
		}
		return shown
	})
}

// maxNamed is how many models a sentence names before it counts them.
const maxNamed = 5

// someModels names the first of some models, and counts the rest.
func someModels(models []string) string {
	if len(models) <= maxNamed {
		return message.List(models)
	}
	return fmt.Sprintf("%s, %s and %s more",
		message.Quote(models[0]), message.Quote(models[1]), message.Integer(len(models)-2))
}

// moreVotesText begins a sentence with a number of votes, as roughly as it is known.
func moreVotesText(votes float64) string {
	if votes > 1_000_000 {
		return "Over a million more votes"
	}
	return "About " + message.Count(int64(twoFigures(votes)), "more vote")
}

func twoFigures(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 1, 64), 64)
	return rounded
}

func pointsText(x float64) string {
	if x == 1 {
		return "1 point"
	}
	return strconv.FormatFloat(x, 'f', -1, 64) + " points"
}
