//go:build integration

package report_test

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/btrank/btrank/leaderboard/report"
)

// tab is a page in Chromium. Whatever the page logs, throws or requests is a fault of the test.
type tab struct {
	t     *testing.T
	ctx   context.Context
	touch bool // it is a phone, on which a click is a tap

	mutex  sync.Mutex
	faults []string
	opened string // the one file that may be requested
}

func newTab(t *testing.T) *tab {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	b := &tab{t: t}
	b.ctx, stop = chromedp.NewContext(ctx, chromedp.WithListener(b.listen))
	t.Cleanup(stop)
	t.Cleanup(func() {
		for _, fault := range b.takeFaults() {
			t.Error(fault)
		}
	})
	return b
}

func (b *tab) listen(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, "exception: "+event.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled:
		b.faults = append(b.faults, "console."+string(event.Type))
	case *log.EventEntryAdded:
		b.faults = append(b.faults, "log: "+event.Entry.Text)
	case *page.EventJavascriptDialogOpening:
		b.faults = append(b.faults, "dialog: "+event.Message)
	case *network.EventRequestWillBeSent:
		if address := event.Request.URL; address != b.opened && !strings.HasPrefix(address, "data:") {
			b.faults = append(b.faults, "request: "+address)
		}
	}
}

func (b *tab) takeFaults() []string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	faults := b.faults
	b.faults = nil
	return faults
}

// open shows the page of a document, at an address such as "#language=Go".
func (b *tab) open(d *report.Document, title, address string) {
	b.t.Helper()
	b.openMarkup(write(b.t, d, report.FormatHTML, report.Options{Title: title}), address)
}

// savePage returns the address of a new file.
func savePage(t *testing.T, markup string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(markup), 0o600); err != nil {
		t.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: path}).String()
}

func (b *tab) openMarkup(markup, address string) {
	b.t.Helper()
	file := savePage(b.t, markup)
	b.mutex.Lock()
	b.opened = file
	b.mutex.Unlock()
	b.do(chromedp.Navigate(file + address))
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// click first lets two frames pass, in which tables and plots find their size and so move what is below them.
func (b *tab) click(selector string) {
	b.t.Helper()
	const twoFrames = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done())))"
	b.do(chromedp.Evaluate[chromedp.Void](twoFrames, chromedp.EvalAwaitPromise))
	if b.touch {
		b.tap(selector)
	} else {
		b.do(chromedp.Click(chromedp.CSS(selector)))
	}
}

// tap puts a finger on the middle of an element's first line, and lifts it without moving it.
func (b *tab) tap(selector string) {
	b.t.Helper()
	b.holds("document.querySelector(`" + selector + "`)")
	at := evaluate[input.TouchPoint](b, `((node) => {
		node.scrollIntoViewIfNeeded();
		const {x, y, width, height} = node.getClientRects()[0];
		return {x: x + width / 2, y: y + height / 2};
	})(document.querySelector(`+"`"+selector+"`))")
	evaluate[chromedp.Void](b, `window.tapped = false; addEventListener("click", () => { tapped = true }, true)`)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{&at}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, touch); err != nil {
			b.t.Fatal(err)
		}
	}
	b.holds("tapped")
}

// newPhone returns a touch screen 390 pixels wide.
func newPhone(t *testing.T) *tab {
	t.Helper()
	b := newTab(t)
	b.touch = true
	b.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile, chromedp.EmulateTouch))
	return b
}

func evaluate[T any](b *tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// expect waits for the elements that a selector finds to hold the given texts.
func (b *tab) expect(selector string, want ...string) {
	b.t.Helper()
	var diff string
	for range 100 {
		got := evaluate[[]string](b, "[...document.querySelectorAll(`"+selector+"`)].map((node) => node.textContent)")
		if diff = cmp.Diff(append([]string{}, want...), got); diff == "" {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.t.Errorf("%s (-want +got):\n%s", selector, diff)
}

// holds waits for an expression to be true.
func (b *tab) holds(expression string) {
	b.t.Helper()
	for range 100 {
		if evaluate[bool](b, "Boolean("+expression+")") {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.t.Errorf("not so: %s", expression)
}

func (b *tab) expectAddress(want string) {
	b.t.Helper()
	if got := evaluate[string](b, "location.hash"); got != want {
		b.t.Errorf("the address is %s, want %s", got, want)
	}
}

// expectInView checks that the middle of an element is in the window, and that nothing covers it.
func (b *tab) expectInView(selector string) {
	b.t.Helper()
	b.holds(`((node) => {
		const {x, y, width, height} = node.getBoundingClientRect();
		return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
	})(document.querySelector("` + selector + `"))`)
}

// choose picks the option of a select that has a text.
func (b *tab) choose(selector, text string) {
	b.t.Helper()
	evaluate[chromedp.Void](b, `((select) => {
		select.selectedIndex = [...select.options].findIndex((option) => option.text === "`+text+`");
		select.dispatchEvent(new Event("change"));
	})(document.querySelector("`+selector+`"))`)
}

// onBothScreens runs a test in a wide window and on a phone. Neither may need scrolling sideways at its end.
func onBothScreens(t *testing.T, test func(b *tab)) {
	for name, open := range map[string]func(*testing.T) *tab{"wide": newTab, "phone": newPhone} {
		t.Run(name, func(t *testing.T) {
			b := open(t)
			test(b)
			b.holds("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
		})
	}
}
