//go:build integration

package report_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

const (
	zetaIsAhead = "zeta-4o.mini is ahead of beta: its chance of winning is 67%."
	zetaRecord  = "Record: zeta-4o.mini won 40, beta won 20, with 7 ties. " +
		"Gap in rating: +120 for zeta-4o.mini (95% interval +60 to +180)."
	sliceNames = "#slices tbody .name a"
)

func TestAReaderComparesTwoModels(t *testing.T) {
	onBothScreens(t, func(b *tab) {
		b.open(documents("")["leaderboard"], "Arena", "")
		b.do(chromedp.SendKeys(chromedp.CSS("#first"), "BET"+kb.Enter)) // which moves on to the second box
		b.do(chromedp.KeyEvent("zeta 4o"))
		b.click("#second-list li")
		b.expect(".verdict p", zetaIsAhead, zetaRecord)
		b.expectInView(".verdict .record")
		b.expectAddress("#model=beta&vs=zeta-4o.mini")
		b.expect("head title", "beta vs zeta-4o.mini · Arena")
		b.expect(".tally span", "20 wins", "", "40 wins")
		b.expect(sliceNames, "Overall", "Language matched", "C++") // Go lists only one of them
		b.expect("#slices td.score", "1000", "1120", "900", "1100", "1010", "990")
		b.expect("#slices td.words", "zeta-4o.mini", "not tested", "not tested")

		b.click("#slices tbody tr:nth-last-child(1 of :has(a)) a")
		b.expect(".verdict .sentence",
			"beta is rated above zeta-4o.mini, with a chance of winning of 53%, but that lead is untested.")
		b.expect(".verdict .record", "Gap in rating: +20 for beta. Their 95% intervals overlap.")
		b.do(chromedp.Reload())
		b.expect("head title", "beta vs zeta-4o.mini · language: C++ · Arena")
		b.click(".values a:first-child")
		b.expect(".verdict .sentence", "beta is not on this board. ")
		b.click(".back")
		b.expect(listedNames, "gamma", "zeta-4o.mini")
	})
}

func TestOnlyAVerdictSaysAhead(t *testing.T) {
	const (
		untested = "ash is rated above elm, with a chance of winning of 64%, but that lead is untested."
		neverMet = "They never met, so this rests on their other opponents. Gap in rating: "
	)
	changed := func(change func(*leaderboard.Result, *leaderboard.Board)) *report.Document {
		result := manyBoards(1, 0)
		board := &result.Boards[0]
		board.Entries = []leaderboard.Entry{entry(1, 1, "ash", 1050, 5, 99), entry(1, 2, "elm", 950, 5, 99)}
		change(result, board)
		return report.Leaderboard(result)
	}
	b := newTab(t)
	for _, test := range []struct {
		d    *report.Document
		want []string
	}{
		{onePair(704.4, 703.6, -300, 400, leaderboard.AheadNeither), []string{
			"elm and ash are too close to call.",
			neverMet + "0 for elm (95% interval -400 to +300).",
		}},
		{onePair(1005, 1000, 0.3, 10, leaderboard.AheadA), []string{
			"ash is ahead of elm: its chance of winning is 51%.",
			neverMet + "+5 for ash (95% interval +0.3 to +10).",
		}},
		{onePair(1002, 1000, 1, 3, leaderboard.AheadA), []string{
			"ash is ahead of elm: its chance of winning is just over 50%.",
			neverMet + "+2 for ash (95% interval +1 to +3).",
		}},
		{onePair(2000, 1000, 900, 1100, leaderboard.AheadA), []string{
			"ash is ahead of elm: its chance of winning is >99%.",
			neverMet + "+1000 for ash (95% interval +900 to +1100).",
		}},
		{onePair(1050, 950, -4, 196, leaderboard.AheadNeither), []string{
			"ash and elm are too close to call, though the ratings put the chance that ash wins at 64%.",
			neverMet + "+100 for ash (95% interval -4 to +196).",
		}},
		{onePair(1050, 950, 4, 196, leaderboard.AheadNeither), []string{
			"The votes lean to ash over elm, with a chance of winning of 64%, but not enough to call it.",
			neverMet + "+100 for ash (95% interval +4 to +196).",
			"A pair leans where its gap's interval misses 0, but too narrowly to call it: " +
				"among a board's many pairs some do so by chance.",
		}},
		{onePair(1050, 950, 40, 160, ""), []string{
			untested, neverMet + "+100 for ash (95% interval +40 to +160).",
			"This saved result holds no verdicts.",
		}},
		{changed(func(*leaderboard.Result, *leaderboard.Board) {}), []string{
			untested, "Gap in rating: +100 for ash. Their 95% intervals do not overlap.",
			"No pair was tested.",
		}},
		{changed(func(_ *leaderboard.Result, board *leaderboard.Board) { board.Pooled = true }), []string{
			untested, "Gap in rating: +100 for ash. Their 95% intervals do not overlap.",
			"A pooled slice tests no pairs.",
		}},
		{changed(func(r *leaderboard.Result, board *leaderboard.Board) {
			r.Method.Intervals = leaderboard.IntervalsNone
			for i := range board.Entries {
				board.Entries[i].Lower, board.Entries[i].Upper = nil, nil
			}
		}), []string{
			untested, "Gap in rating: +100 for ash.",
			"This result has no intervals to test a gap with.",
		}},
		{changed(func(_ *leaderboard.Result, board *leaderboard.Board) { board.Entries[1].Group = 2 }), []string{
			"No chain of votes links elm and ash, so their ratings do not compare.",
			"They are in different groups. For a verdict, collect votes between the groups.",
		}},
	} {
		b.open(test.d, "", "#model=elm&vs=ash")
		b.expect(".verdict p", test.want...)
	}
}

func TestAPairThatLeansIsNotSetAsAhead(t *testing.T) {
	b := newTab(t)
	d := onePair(1050, 950, 4, 196, leaderboard.AheadNeither)
	b.open(d, "", "")
	b.expect("#head-to-head tbody td:not(.firm, .blank)", "64", "36")
	b.open(d, "", "#model=ash")
	b.expect("#rivals td.words", "leans ash")
	b.open(d, "", "#model=elm")
	b.expect("#rivals td.words", "leans rival")
}

func TestASearchForTwoShowsOnlyThem(t *testing.T) {
	onBothScreens(t, func(b *tab) {
		b.open(documents("")["leaderboard"], "", "")
		b.do(chromedp.SendKeys(chromedp.CSS("#search"), "beta vs zeta"))
		b.expect("#board .verdict .sentence", zetaIsAhead)
		b.expect("#head-to-head thead th", "zeta-4o.mini", "beta")
		b.expect("#head-to-head tbody td", "", "67", "33", "")
		b.click("#board .onward")
		b.expect("#versus h2", "beta vs zeta-4o.mini")
	})
}

func TestTabTakesTheLikestName(t *testing.T) {
	b := newTab(t)
	b.open(report.Leaderboard(boardOfNames("gpt-4.1-mini", "gpt-41", "GPT-4.1", "gpt-4.1")), "", "")
	b.do(chromedp.SendKeys(chromedp.CSS("#first"), "gpt-4.1"+kb.Tab), chromedp.KeyEvent("mini"+kb.Tab))
	b.expect("#versus h2", "gpt-4.1 vs gpt-4.1-mini")
}

func TestASearchForTwoAsksWhich(t *testing.T) {
	result := boardOfNames("gpt-4o", "gpt-41", "gpt-4.1", "claude-opus", "claude, sonnet")
	result.Boards[0].Warnings = []leaderboard.Warning{{Code: leaderboard.WarnTooFewVotes, Models: []string{"gpt-4"}}}
	onBothScreens(t, func(b *tab) {
		b.open(report.Leaderboard(result), "", "#search=gpt vs claude")
		b.expect(".which p", "Which “gpt” do you want to compare?", "Which “claude” do you want to compare?")
		b.click(".which button:nth-child(3)")
		b.expect(".which button", "claude-opus", "claude, sonnet")
		b.click(".which button:last-child")
		b.expect(".verdict .sentence b", "gpt-4.1", "claude, sonnet")

		b.open(report.Leaderboard(result), "", "#search=gpt-4 vs opus")
		b.expect(".verdict .sentence b", "gpt-4") // and not one that is like it
	})
}

func TestTheMatrixPinsAPair(t *testing.T) {
	const sentence = "#head-to-head .sentence"
	const pointAtAnother = `void document.querySelector("#head-to-head tbody td:nth-child(4)")
		.dispatchEvent(new Event("pointerover", {bubbles: true}))`
	onBothScreens(t, func(b *tab) {
		b.open(documents("")["leaderboard"], "", "")
		b.expect("#head-to-head tbody tr:first-child td", "", "67", "80", "", "")
		b.expect("#head-to-head .firm", "67", "33")
		b.click("#head-to-head tbody tr:nth-child(2) td")
		evaluate[chromedp.Void](b, pointAtAnother)
		b.expect(sentence, zetaIsAhead)
		b.expect("#head-to-head .record", zetaRecord+" Compare side by side")
		b.do(chromedp.KeyEvent(kb.Escape))
		evaluate[chromedp.Void](b, pointAtAnother)
		b.expect(sentence+" b", "zeta-4o.mini", "gamma")
		b.do(chromedp.KeyEvent(kb.ArrowRight))
		b.expect(sentence, "No chain of votes links zeta-4o.mini and island, so their ratings do not compare.")

		// The words stay in view though the rows run far below the window.
		b.open(report.Leaderboard(manyBoards(1, 100)), "", "")
		b.click("#head-to-head .pager button")
		evaluate[bool](b, `document.querySelector("#head-to-head .scroll").scrollIntoView(), true`)
		b.click("#head-to-head tbody tr:nth-child(50) td")
		b.expectInView(sentence)
		b.expectInView("#head-to-head thead th")
		b.click("#head-to-head .onward")
		b.expect("#versus h2", "model-00049 vs model-00000")
	})
}

func TestAModelHasAViewOfItsOwn(t *testing.T) {
	result := leaderboardResult("")
	result.Dimensions = []leaderboard.Dimension{{Name: "language", Standouts: []leaderboard.Standout{
		{Model: "zeta-4o.mini", Value: "Go", Z: -4}, {Model: "gamma", Value: "Go", Z: 4},
	}}}
	onBothScreens(t, func(b *tab) {
		b.open(report.Leaderboard(result), "", "")
		b.click(listedNames + " a")
		b.expectAddress("#model=zeta-4o.mini")
		b.expectInView("#profile h2")
		b.expect("#profile dd", "1 of 3", "1", "1120", "1090–1150", "950", "50.0%")
		b.expect("#standouts .finding", "Weaker in language: Go.")
		b.expect("#rivals tbody .name", "beta", "gamma") // the other group does not compare
		b.expect("#rivals td.words", "rival is behind", "")
		b.expect(sliceNames, "Overall", "Language matched", "Go", "C++")
		b.holds(`[...document.querySelectorAll("#slices td.score")].map((td) => td.firstChild.data).join() ===
			"1120,1100,940,990"`)
		b.click("#standouts a")
		b.expect("#board .badge", "stronger here", "weaker here")
		evaluate[chromedp.Void](b, "history.back()")
		b.expect("#profile h2", "zeta-4o.mini")

		b.open(report.Leaderboard(result), "", "#model=nobody")
		b.expect("#profile .sentence", "This page lists no model called nobody. ")

		b.open(documents("")["history"], "", "#model=ash")
		b.expect("#history .finding", "ash rose by about 240 points from 2024-03.")
		b.expect("#history .readout > *", "2024-06", "ash 1120 (1100–1140)")
		b.expect("#slices [aria-current]", "2024-06")
		b.open(documents("")["history"], "", "#model=beta") // it retired, and stands as it did then
		b.holds(`document.querySelector("#slices [aria-current]").textContent < "2024-06"`)
	})
}
