//go:build integration

package report_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestAReaderPicksTheLinesOfAHistory(t *testing.T) {
	const chips, readout = "#timeline .picks .swatch", "#timeline .readout > *"
	b := newTab(t)
	b.open(documents("")["history"], "", "")
	b.expect(chips, "ash", "cedar", "newcomer", "island", "atoll", "beta")
	b.expect("#timeline path.event", "ash rose by about 240 points from 2024-03.")

	b.click(chips)
	b.expect("#timeline path.event")
	b.expect(chips+".c1", "cedar") // it keeps its colour
	b.click("#timeline .picks > :last-child")
	b.expect("#timeline .empty", "No line to draw.")
	b.do(chromedp.KeyEvent("b")) // the list has the focus
	b.expect(chips, "beta")
	b.click("#timeline .events button")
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
