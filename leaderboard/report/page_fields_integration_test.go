//go:build integration

package report_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

const (
	linkedNames   = listedNames + " a:not(.out)"
	frontierNames = "#frontier p.best a"
)

// describedBoard lists ash, birch, cedar, elm, fir and oak, in that order. The table lacks oak.
func describedBoard(tail string) *report.Document {
	result := boardOfNames("ash", "birch", "cedar", "elm", "fir", "oak")
	result.Method.Fields = []string{"maker" + tail, "price" + tail, "context", "url"}
	for _, row := range [][]string{
		{"ash", "North" + tail, "$90", "8k", "https://example.com/ash"},
		{"birch", "South", "$100", "200,000", "javascript:alert(1)"},
		{"cedar", "North" + tail, "$2", "32000", ""},
		{"elm", "South", "$2", "unlimited", ""},
		{"fir", "South", "$0", "1M", ""},
	} {
		fields := map[string]string{}
		for i, field := range result.Method.Fields {
			fields[field] = row[i+1]
		}
		result.Models = append(result.Models, leaderboard.Model{Model: row[0], Fields: fields})
	}
	return report.Leaderboard(result)
}

func TestAReaderFiltersByFields(t *testing.T) {
	onBothScreens(t, func(b *tab) {
		b.open(describedBoard(""), "", "")
		b.expect(`#board .name:has(.out[href="https://example.com/ash"])`, "ash")
		b.expect("#board .name:has(.out)", "ash")
		evaluate[bool](b, `document.querySelector(".filters").open = true`)
		b.choose(".filters select", "South")
		b.expect(linkedNames, "birch", "elm", "fir")
		b.do(chromedp.SendKeys(chromedp.CSS(`[aria-label="price, max"]`), "2.5"))
		b.expectAddress("#only.maker=South&max.price=2.5")
		b.do(chromedp.Reload())
		b.expect(linkedNames, "elm", "fir")
		b.expect("#head-to-head thead th", "elm", "fir")
		b.expect(frontierNames, "elm", "fir")
		b.click(".filters button")
		b.expect(linkedNames, "ash", "birch", "cedar", "elm", "fir", "oak")

		b.open(describedBoard(""), "", "#sort=field.price") // as numbers, with the blank last
		b.expect(linkedNames, "fir", "cedar", "elm", "ash", "birch", "oak")
		b.open(describedBoard(""), "", "#sort=field.context") // with the word last too
		b.expect(linkedNames, "ash", "cedar", "birch", "fir", "elm", "oak")
		b.open(describedBoard(""), "", "#min.context=9000&max.context=200000")
		b.expect(linkedNames, "birch", "cedar")
		b.open(describedBoard(""), "", "#model=ash")
		b.expect("#profile h2 .out", "ash")
		b.expect("#profile .described dd", "North", "$90", "8k")
	})
}

func TestThePlotMarksWhatNothingBeats(t *testing.T) {
	onBothScreens(t, func(b *tab) {
		b.open(describedBoard(""), "", "")
		b.expect("#frontier option:checked", "price", "Less is better", "Log axis")
		b.expect(frontierNames, "ash", "cedar", "fir")
		b.holds(`document.querySelectorAll("#frontier circle.other").length === 2`)
		b.holds(`(([free, cheap, dear]) => free > 0 && free < cheap && cheap < dear)(
			[...document.querySelectorAll("#frontier circle.best")].map((dot) => dot.cx.baseVal.value))`)
		b.click("#frontier circle.best")
		b.expect("#frontier .readout", "fir: Rating 900, price $0")

		b.choose("#plot", "context")
		b.expect("#better option:checked", "More is better")
		b.expect(frontierNames, "ash", "birch", "fir")
		b.choose("#better", "Less is better")
		b.do(chromedp.Reload())
		b.expect(frontierNames, "ash")
	})
}

func TestFieldsStayTextOnThePage(t *testing.T) {
	b := newTab(t)
	b.open(describedBoard(strings.Join(awkwardNames, " ")), "", "")
	evaluate[chromedp.Void](b, `((select) => {
		select.selectedIndex = 1;
		select.dispatchEvent(new Event("change"));
	})(document.querySelector(".filters select"))`)
	b.do(chromedp.Reload())
	b.expect(linkedNames, "ash", "cedar")
	b.expect("img, main script")
	b.holds(`!/[\u202e\x1b]/.test(document.querySelector("main").textContent)`)
}
