//go:build integration

package report_test

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

// boardOfNames returns a result with one board, on which each name stands 100 points below the last.
func boardOfNames(names ...string) *leaderboard.Result {
	result := manyBoards(1, 0)
	for i, name := range names {
		result.Boards[0].Entries = append(result.Boards[0].Entries, entry(1, i+1, name, 1300-100*float64(i), 20, 99))
	}
	return result
}

func TestAPhoneKeepsEveryColumn(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(390, 800))
	b.open(documents("")["leaderboard"], "", "")
	b.expect("#board tbody tr:nth-child(3) span", "Spread 1", "Votes 950", "Win rate 50.0%")
	b.expectInView("#board .facts span:last-child")
	b.choose("#board .sorter select", "Votes")
	b.expect(listedNames, "beta", "zeta-4o.mini", "gamma", "island", "atoll")
	b.click("#board .sorter button")
	b.expect(listedNames, "gamma", "zeta-4o.mini", "beta", "island", "atoll")
	b.expectAddress("#sort=Votes&order=ascending")
}

func TestHeadingsStayInView(t *testing.T) {
	onBothScreens(t, func(b *tab) {
		b.open(report.Leaderboard(manyBoards(1, 50)), "", "")
		b.holds(`document.querySelector("#board .fits")`)
		evaluate[chromedp.Void](b, "void scrollTo(0, 1200)")
		b.expectInView("#board thead .score")
		b.expect(`#board [aria-sort="ascending"]`, "Rank")
		b.click("#board .glossary summary")
		b.expect("#board .glossary[open] b", "Spread", "Win rate")
	})
}

func TestSearchForgives(t *testing.T) {
	result := boardOfNames("claude-3-5-sonnet", "claude-3-opus", "gpt-4o", "gpt-3.5-turbo-0314", "Curaçao", "C++ bot")
	result.Boards[0].Warnings = []leaderboard.Warning{
		{Code: leaderboard.WarnTooFewVotes, Message: "fitted but not listed", Models: []string{"claude-4", "yew"}},
	}
	b := newTab(t)
	for query, want := range map[string][]string{
		"claude 3.5": {"claude-3-5-sonnet"}, "Sonnet Claude": {"claude-3-5-sonnet"}, "GPT4o": {"gpt-4o"},
		"gpt 4": {"gpt-4o"}, "curacao, c++": {"Curaçao", "C++ bot"},
	} {
		b.open(report.Leaderboard(result), "", "")
		b.do(chromedp.SendKeys(chromedp.CSS("#search"), query))
		b.expect(listedNames, want...)
		b.expect(".absent")
	}
	b.open(report.Leaderboard(result), "", "#search=claude 4")
	b.expect(".absent", "Left out of this board for too few votes: claude-4.")
	b.click(".absent a")
	b.expect("#profile .sentence", "claude-4 has too few votes to be listed on this board. ")
	b.open(documents("")["leaderboard"], "", "#language=Go&search=beta")
	b.expect(".absent", "Only on other boards: beta.")
}

func TestTheAddressHoldsThePlace(t *testing.T) {
	b := newTab(t)
	b.open(documents("")["leaderboard"], "Arena", "")
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "eta, gamma"))
	b.click("#board thead .name button")
	b.click(".tabs a:nth-child(2)")
	b.expectAddress("#matched=language&search=eta%2C%20gamma&sort=Model")
	b.do(chromedp.Reload())
	b.expect(listedNames, "beta", "zeta-4o.mini")
	b.expect("head title", "Language matched · Arena")
	b.expect("#board .lead + .note",
		"Matched: only the votes in which both sides had the same language, so that neither gains by it. "+
			"Each board is centred on its own models, so ratings may not compare across boards.")
	b.holds(`document.querySelector("#search").value === "eta, gamma"`)
	evaluate[string](b, `location.hash = "#language=Go"`) // as if typed
	b.expect(listedNames, "gamma", "zeta-4o.mini")

	// A slice may be called as a setting is, and hold what parts settings.
	result := manyBoards(2, 3)
	result.Boards[1].Dimension, result.Boards[1].Value = "model", "R&D"
	b.open(report.Leaderboard(result), "", "#model=R&D")
	b.expect("#board h2", "model: R&D")
	b.click(".tabs a")
	b.click(listedNames + " a")
	b.do(chromedp.Reload())
	b.expect("#profile h2", "model-00000")
}

// A notebook shows the page in a frame that has no address of its own.
func TestLinksWorkInAFrame(t *testing.T) {
	b := newTab(t)
	page := write(t, documents("")["leaderboard"], report.FormatHTML, report.Options{})
	b.openMarkup(`<link rel="icon" href="data:,"><iframe srcdoc="`+html.EscapeString(page)+`"></iframe>`, "")
	evaluate[chromedp.Void](b, `frames[0].document.querySelector("`+listedNames+` a").click()`)
	b.holds(`frames[0].document.querySelector("#profile h2")?.textContent === "zeta-4o.mini"`)
}

func TestThePickerOpensOnTheLargestSlice(t *testing.T) {
	sized := func(boards int) *report.Document {
		result := manyBoards(boards, 2)
		result.Boards[1].Entries, result.Boards[1].Votes = nil, 1
		result.Boards[3].Votes = 9000
		return report.Leaderboard(result)
	}
	onBothScreens(t, func(b *tab) {
		b.open(sized(4), "", "")
		b.click(".tabs a:last-child")
		b.expect("#board h2", "topic: topic-3")
		b.expect(".values small", "9,000 votes", "4,731 votes", "1 vote, nobody listed")
		b.open(sized(30), "", "")
		b.click(".tabs a:last-child")
		b.expect(".values option:checked", "topic-3 (9,000 votes)")
		b.expect(".values optgroup option", "topic-1 (1 vote)")
		b.open(documents("")["history"], "", "")
		b.click(".tabs a:last-child")
		b.expect("#board h2", "period: 2024-06")
	})
}

func TestAWarningShowsAllItsNames(t *testing.T) {
	var names []string
	for i := range 40 {
		names = append(names, fmt.Sprint("thin-", i))
	}
	result := manyBoards(1, 3)
	result.Boards[0].Warnings = []leaderboard.Warning{{Message: "40 models get half a virtual win", Models: names}}
	result.Warnings = []leaderboard.Warning{
		{Message: "2 names look alike", Models: []string{"a", "A"}},
		{Message: `no vote has "yew"`, Models: []string{"yew"}},
	}
	b := newTab(t)
	b.open(report.Leaderboard(result), "", "")
	b.expect(".warning summary", "All 40 names", "All 2 names")
	b.click(".warning summary")
	b.expect(".warning [open] div", strings.Join(names, ", "))
	b.holds(`document.querySelector("#warnings .note").textContent.startsWith("The prior is")`)
}

func TestEachKindLeadsWithItsAnswer(t *testing.T) {
	onBothScreens(t, func(b *tab) {
		comparison := comparisonResult("")
		comparison.Results[0].Spearman = new(0.9)
		for _, address := range []string{"", "#pair=may vs june"} {
			b.open(report.Comparison(comparison), "", address)
			b.expect("#board .tick:is(:first-child, :last-child)", "-1", "1")
			b.holds(`document.querySelector("#board .point").style.getPropertyValue("--at") === "95.00%"`)
		}
		b.open(documents("")["pairs"], "", "")
		b.expect(listedNames, "zeta", "beta", "beta", "gamma")
		b.open(documents("")["audit"], "", "")
		b.holds(`document.querySelector("#board .lead + .finding b")`)
		b.expect("#board .glossary b", "Gap")
		b.open(documents("")["winrate"], "", "")
		b.expect(listedNames+":has(.badge) > *", "base", "baseline")
		b.holds(`((row) => row.querySelector(".point").style.cssText === row.querySelector(".reference").style.cssText)(
			document.querySelector("#board tr:has(.badge)"))`)
		b.open(documents("")["winrate"], "", "#model=zeta&vs=base")
		b.expect("#slices td.score", "62.5%", "50.0%", "80.0%", "50.0%")
	})
}
