//go:build integration

package report_test

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

func TestTheWayBackLeadsToTheRow(t *testing.T) {
	const row = "#board a[href$='00020']"
	onBothScreens(t, func(b *tab) {
		b.open(report.Leaderboard(manyBoards(1, 120)), "", "#search=model&sort=Votes")
		b.click("#board .pager button")
		b.click(row)
		b.expect("#profile h2", "model-00020")
		evaluate[chromedp.Void](b, "history.back()")
		b.expect("#board :focus", "model-00020")
		b.expectInView(row)

		b.click(row)
		b.click("#rivals .name a")
		b.click(".back")
		b.expectAddress("#search=model&sort=Votes")
		b.expect("#board :focus", "model-00020")
		b.expectInView(row)

		b.open(describedBoard(""), "", "#only.maker=South&sort=field.price")
		b.click(linkedNames)
		b.do(chromedp.Reload())
		b.click(".back")
		b.expect(linkedNames, "fir", "elm", "birch")
	})
}

func TestAnAddressWorksInAnyOrder(t *testing.T) {
	b := newTab(t)
	for _, address := range []string{
		"#language=Go&model=gamma&vs=beta", "#model=gamma&language=Go&vs=beta", "#vs=beta&from=mail&model=gamma&language=Go",
	} {
		b.open(documents("")["leaderboard"], "Arena", address)
		b.expect("head title", "gamma vs beta · language: Go · Arena")
	}
	b.open(documents("")["leaderboard"], "", "#sort=Votes&language=Rust")
	b.expect("[role=alert]", "This page has no slice of that address, so it shows the first.")
}

func TestTheHeatmapOfASliceHasThatSlice(t *testing.T) {
	result := manyBoards(60, 30)
	result.WinRates = slices.DeleteFunc(result.WinRates, func(w leaderboard.WinRate) bool {
		return w.Value == "topic-59" && w.Model != "model-00029"
	})
	onBothScreens(t, func(b *tab) {
		b.open(report.Leaderboard(result), "", "#topic=topic-59")
		b.expect("#heatmaps thead th:first-of-type[aria-current]", "topic-59")
		b.expect("#heatmaps tbody tr:first-child > :nth-child(-n+2)", "model-00029", "50?")
	})
}

func TestAnAuditIsSearchedByModelAndByAccount(t *testing.T) {
	const voters, rings = `table[aria-label="Unusual voters"] tbody .name`, `table[aria-label="Rings"] tbody .name`
	b := newTab(t)
	b.open(documents("")["audit"], "", "#search=zeta")
	b.expect(voters, "15")
	b.expect(rings)
	b.open(documents("")["audit"], "", "#search=x") // the member that the cell has no room for
	b.expect(rings, "beta")
}

func TestAPooledBoardOpensWithItsStandouts(t *testing.T) {
	b := newPhone(t)
	b.open(pooledDocument(t), "", "")
	b.holds(`document.querySelector("#board .finding").textContent.includes('"ash" is stronger in "games"')`)
	b.expectInView("#board .finding")
}
