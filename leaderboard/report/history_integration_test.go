//go:build integration

package report_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/btrank/btrank/leaderboard/report"
)

const chips, readout = "#timeline .picks .swatch", "#timeline .readout > *"

func TestAReaderPicksTheLinesOfAHistory(t *testing.T) {
	b := newTab(t)
	b.open(documents("")["history"], "", "")
	b.expect(chips, "ash", "cedar", "newcomer", "island", "atoll", "beta")
	b.expect("#timeline path.event", "ash rose by about 240 points from 2024-03.")

	b.click(chips)
	b.expect("#timeline path.event")
	b.expect(chips+".c1", "cedar") // it keeps its colour
	b.click("#timeline .picks > :last-child")
	b.expect("#timeline .empty", "No line to draw.")
	b.do(chromedp.Reload())
	b.expect(chips)
	b.do(chromedp.SendKeys(chromedp.CSS("#add-line"), "beta"+kb.Enter)) // no letter adds a line of its own
	b.expect(chips, "beta")
	b.click("#timeline .events button")
	b.expectAddress("#line=beta&line=ash")
	b.do(chromedp.Reload())
	b.expect(chips, "beta", "ash")

	b.expect(readout, "2024-06", "ash 1120 (1100–1140)")
	evaluate[chromedp.Void](b, `document.querySelector("#timeline svg").focus()`)
	b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft))
	b.expect(readout, "2024-02", "beta 1210 (1190–1230)", "ash 960 (940–980)")

	// A plot that found its width a frame later would move the buttons below it from under the pointer.
	drawnToFit := evaluate[bool](b, `(() => {
		document.querySelector("#timeline .picks .swatch").click();
		const card = document.querySelector("#timeline .card");
		return card.querySelector("svg").viewBox.baseVal.width === card.clientWidth;
	})()`)
	if !drawnToFit {
		t.Error("the plot is first drawn at another width than its card's")
	}

	b.open(documents("")["history"], "", "#period=2024-01")
	b.expect(listedNames, "beta", "ash", "cedar")
}

func TestAFingerReadsAHistory(t *testing.T) {
	b := newPhone(t)
	b.open(documents("")["history"], "", "#line=cedar&line=nobody")
	b.click("#add-line")
	b.click("#add-line-list li:nth-child(3)")
	b.expect(chips, "cedar", "beta")
	b.click("#timeline circle.dot.c1") // where the line of beta ends
	b.expect(readout, "2024-02", "beta 1210 (1190–1230)", "cedar 1004 (984–1024)")

	evaluate[chromedp.Void](b, `document.querySelector("#timeline .events").scrollIntoView()`)
	b.click("#timeline .events button")
	b.holds(`document.querySelector("#timeline svg").getBoundingClientRect().top >= 0`)
	b.expect(readout+":first-child", "2024-03")

	b.click(listedNames + " a")
	b.click(".back")
	b.expect(chips, "cedar", "beta", "ash")
}

func TestAHistorySaysOfEachModelWhetherItChanged(t *testing.T) {
	const (
		rose      = "ash rose by about 240 points from 2024-03."
		unchanged = "No change was found in cedar. A small or a recent one may not show yet."
	)
	onBothScreens(t, func(b *tab) {
		result := historyResult("")
		b.open(report.Leaderboard(result), "", "#search=ash, cedar")
		b.expect(".changes", rose, unchanged)
		b.click(listedNames + ` a[href$="cedar"]`)
		b.expect(".changes", unchanged)

		b.open(report.Leaderboard(result), "", "#line=cedar")
		b.expect(".changes", unchanged)
		b.open(report.Leaderboard(result), "", "#model=newcomer")
		b.expect(".changes", "newcomer was not tested for a change: it has too few votes before and after any one period.")

		result.Unchanged = nil
		b.open(report.Leaderboard(result), "", "#model=cedar")
		b.expect(".changes", "This saved result lists no change in cedar, and does not say whether it was tested.")
		result.Changes = nil
		b.open(report.Leaderboard(result), "", "#model=ash")
		b.expect(".changes", "ash was not tested for a change, nor was any other model.")
	})
}
