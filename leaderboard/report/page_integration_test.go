//go:build integration

package report_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard/report"
)

const listedNames = "#board tbody .name"

func TestPageSortsAndSearches(t *testing.T) {
	b := newTab(t)
	b.open(documents("")["leaderboard"], "Code arena", "")
	b.expect("h1", "Code arena")
	b.expect(listedNames, "zeta-4o.mini", "beta", "gamma", "island", "atoll")
	b.expect("#warnings p", "The models fall into 2 groups that never meet.", "3 rows were skipped.")

	// The page fits its own scale, so read a point back from the axis.
	read := evaluate[float64](b, `(() => {
		const middle = (node) => (({left, right}) => (left + right) / 2)(node.getBoundingClientRect());
		const [a, b] = document.querySelectorAll("#board .tick");
		const along = (middle(document.querySelector("#board .point")) - middle(a)) / (middle(b) - middle(a));
		return +a.textContent + (b.textContent - a.textContent) * along;
	})()`)
	if math.Abs(read-1120.4) > 1 {
		t.Errorf("the first point reads as %.1f", read)
	}

	b.click("#board thead .name button") // within each group
	b.expect(listedNames, "beta", "gamma", "zeta-4o.mini", "atoll", "island")
	b.click("#board thead .figure button") // votes, as numbers: 1,200 before 950
	b.expect(listedNames, "beta", "zeta-4o.mini", "gamma", "island", "atoll")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.expect(listedNames, "gamma", "zeta-4o.mini", "beta", "island", "atoll")
	b.expect(`#board [aria-sort="ascending"]`, "Votes")

	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "ETA, atoll"))
	b.expect(listedNames, "zeta-4o.mini", "beta", "atoll")
	b.expect("#heatmaps tbody th", "zeta-4o.mini", "beta")
	b.do(chromedp.KeyEvent(kb.Home + "x" + kb.End + "x"))
	b.expect("#board .empty", "No name matches the search.")
}

func TestPageChangesSlice(t *testing.T) {
	b := newTab(t)
	d := documents("")["leaderboard"]
	b.open(d, "", "")
	b.expect("#settings .group", "All data", "Language matched")
	b.expect("#settings tbody tr:nth-child(2) .score", "1120", "1100")

	// Download, two models, search, overall, matched, language.
	b.do(chromedp.KeyEvent(strings.Repeat(kb.Tab, 7) + kb.Enter))
	b.expect(listedNames, "gamma", "zeta-4o.mini")
	b.click(".values a:last-child")
	b.expect("#board h2", "language: C++")
	if got := evaluate[string](b, "location.hash"); got != "#language=C%2B%2B" {
		t.Errorf("the address is %s", got)
	}
	evaluate[chromedp.Void](b, "history.back()")
	b.expect(".values [aria-current] bdi", "Go")
	b.click("#heatmaps thead th:last-child a")
	b.expect("#board h2", "language: C++")

	b.open(d, "", "#language=C++")
	b.expect(listedNames, "beta", "zeta-4o.mini")
	b.open(d, "", "#language=%")
	b.expect("[role=alert]", "This page has no slice of that address, so it shows the first.")

	b.open(report.Leaderboard(manyBoards(40, 3)), "", "#topic=topic-30")
	b.do(chromedp.Focus(chromedp.CSS(".values select")), chromedp.KeyEvent(kb.ArrowDown))
	b.expect("#board h2", "topic: topic-31")
}

func TestPageMarksProvisionalRatings(t *testing.T) {
	b := newTab(t)
	b.open(documents("")["leaderboard"], "", "")
	b.expect("#board td.score:has(.mark)", "1050?", "950?")
	b.expect("#board .note + .note", `A "?" means provisional: the model has under 30 votes on that board.`)
}

func TestPageDownloadsTheResult(t *testing.T) {
	b := newTab(t)
	d := documents(strings.Join(awkwardNames, " "))["leaderboard"]
	b.open(d, "arena", "")
	folder := t.TempDir()
	allow := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, allow); err != nil {
		t.Fatal(err)
	}
	b.click("#download")
	want := write(t, d, report.FormatJSON, report.Options{})
	var got []byte
	for i := 0; i < 200 && string(got) != want; i++ {
		time.Sleep(50 * time.Millisecond)
		got, _ = os.ReadFile(filepath.Join(folder, "arena.json")) // not there at first
	}
	if string(got) != want {
		t.Errorf("the download is not the JSON:\n%.300s", got)
	}
}

func TestNamesStayTextOnThePage(t *testing.T) {
	b := newTab(t)
	tail := strings.Join(awkwardNames, " ")
	for kind, d := range documents(tail) {
		b.open(d, tail, "")
		b.expect("h1", message.Printable(tail))
		b.expect("img, main script")
		if evaluate[bool](b, `/[\u202e\x1b]/.test(document.querySelector("main").textContent)`) {
			t.Errorf("%s holds a control character", kind)
		}
	}
	b.open(documents(tail)["leaderboard"], "", "")
	b.click(".tabs a:last-child")
	shown := strings.NewReplacer(`\a`, `\x07`, `\uffff`, "\uffff").Replace(message.Printable(tail))
	b.expect(listedNames, "gamma"+shown, "zeta-4o.mini"+shown)
	b.click(listedNames + " a")
	b.expect("#profile h2", "gamma"+shown)
	b.click("#rivals .name a")
	b.do(chromedp.Reload())
	b.expect("#versus .verdict .sentence b", "gamma"+shown, "zeta-4o.mini"+shown)
	b.expect("img, main script")
}

func TestPageFitsAPhoneInTheDark(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(360, 740))
	dark := emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, dark); err != nil {
		t.Fatal(err)
	}
	for kind, d := range documents("-with-a-longer-name") {
		b.open(d, "", "")
		if width := evaluate[int](b, "document.documentElement.scrollWidth"); width > 360 {
			t.Errorf("%s is %d pixels wide", kind, width)
		}
	}
	b.open(documents("-with-a-longer-name")["leaderboard"], "", "")
	b.holds(`document.querySelector("#board table").offsetWidth <= document.querySelector("#board .card").clientWidth`)
	b.expect("#board tbody tr:nth-child(2) small", "1090–1150")
	if got := evaluate[string](b, "getComputedStyle(document.body).backgroundColor"); got != "rgb(15, 19, 26)" {
		t.Errorf("the ground is %s", got)
	}
}

func TestPageDrawsOnlyWhatIsInSight(t *testing.T) {
	b := newTab(t)
	b.open(report.Leaderboard(manyBoards(1, 337)), "", "")
	b.click("#board .pager button")
	b.expect("#board tbody tr:last-child .name", "model-00336")

	b.open(report.Leaderboard(manyBoards(2, 20_000)), "", "")
	if elements := evaluate[int](b, `document.querySelectorAll("*").length`); elements > 5000 {
		t.Errorf("the page has %d elements", elements)
	}
	b.click("#board thead .figure button")
	b.expect("#board tbody tr:first-child .name", "model-19999")
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "12345"))
	b.expect(listedNames, "model-12345")
	b.do(chromedp.SendKeys(chromedp.CSS("#first"), "777"+kb.Enter), chromedp.KeyEvent("19000"+kb.Enter))
	b.expect("#versus h2", "model-00777 vs model-19000")
}

func TestPageOfADamagedResultThrowsNothing(t *testing.T) {
	b := newTab(t)
	for _, original := range documents("") {
		for _, saved := range damaged(t, write(t, original, report.FormatJSON, report.Options{})) {
			d, err := report.Read(bytes.NewReader(saved))
			holds := func(text string) bool { return bytes.Contains(saved, []byte(text)) }
			if err == nil && (holds(`null,"was":[`) || holds(`[null],"was"`)) {
				b.open(d, "", "")
				for _, address := range []string{"#model=beta", "#model=beta&vs=gamma"} {
					evaluate[chromedp.Void](b, "go(`"+address+"`)")
				}
				if faults := b.takeFaults(); len(faults) > 0 {
					t.Fatalf("%s\n%s", faults, saved)
				}
			}
		}
	}
}

// This also shows that the tab notices what the other tests hope not to see.
func TestPolicyStopsOtherScripts(t *testing.T) {
	b := newTab(t)
	b.open(documents("")["pairs"], "", "")
	const script = `Object.assign(document.createElement("script"), {text: "window.ran = true"})`
	if evaluate[bool](b, `document.body.append(`+script+`); "ran" in window`) {
		t.Error("a script that is not the page's own ran")
	}
	var faults []string
	for i := 0; i < 100 && len(faults) == 0; i++ {
		time.Sleep(50 * time.Millisecond)
		faults = b.takeFaults()
	}
	if len(faults) != 1 || !strings.Contains(faults[0], "Content Security Policy") {
		t.Errorf("got %q", faults)
	}
}

func TestPageWithoutScriptsShowsTheBoard(t *testing.T) {
	b := newTab(t)
	disabled := emulation.SetScriptExecutionDisabledParams{Value: true}
	if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, disabled); err != nil {
		t.Fatal(err)
	}
	b.open(documents("<b>")["leaderboard"], "", "")
	b.expect("td.name", "zeta-4o.mini<b>", "beta<b>", "gamma<b>", "island<b>", "atoll<b>")
	b.open(describedBoard(""), "", "")
	b.expect(`td.name a[href="https://example.com/ash"]`, "ash")
	b.expect("main a", "ash")
}
