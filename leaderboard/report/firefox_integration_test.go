//go:build integration

package report_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/btrank/btrank/leaderboard/report"
)

// firefoxSettings keep the browser from the network: it looks up no name, and runs none of its own services.
const firefoxSettings = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("app.update.disabledForTesting", true);
user_pref("app.update.auto", false);
user_pref("app.normandy.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("extensions.systemAddon.update.enabled", false);
user_pref("extensions.getAddons.cache.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("datareporting.usage.uploadEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
user_pref("toolkit.telemetry.unified", false);
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("browser.safebrowsing.downloads.enabled", false);
user_pref("browser.safebrowsing.blockedURIs.enabled", false);
user_pref("browser.search.update", false);
user_pref("browser.region.network.url", "");
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.startup.page", 0);
user_pref("dom.push.connection.enabled", false);
`

// firefox is driven through Marionette, its own protocol: each message is its length, a colon, and JSON.
type firefox struct {
	t       *testing.T
	conn    net.Conn
	answers *bufio.Reader
}

func newFirefox(t *testing.T) *firefox {
	t.Helper()
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	program := exec.CommandContext(t.Context(), "firefox-esr",
		"--headless", "--marionette", "--no-remote", "--profile", profile)
	program.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + profile, "MOZ_CRASHREPORTER_DISABLE=1",
		"MOZ_REMOTE_SETTINGS_DEVTOOLS=1", // without which it ignores services.settings.server
	}
	program.Stderr = io.Discard // so that Wait also waits for its child processes, which share the pipe
	program.WaitDelay = 30 * time.Second
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = program.Wait() }) // the end of the test has killed it

	deadline := time.Now().Add(3 * time.Minute)
	var port []byte
	for len(port) == 0 {
		if time.Now().After(deadline) {
			t.Fatal("Firefox never said on which port it listens")
		}
		time.Sleep(100 * time.Millisecond)
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")) // not there at first
	}
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	if err := conn.SetDeadline(deadline); err != nil {
		t.Fatal(err)
	}
	f := &firefox{t, conn, bufio.NewReader(conn)}
	f.receive() // its greeting
	f.call("WebDriver:NewSession", map[string]any{})
	return f
}

func (f *firefox) receive() []byte {
	f.t.Helper()
	var length int
	if _, err := fmt.Fscanf(f.answers, "%d:", &length); err != nil {
		f.t.Fatal(err)
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(f.answers, message); err != nil {
		f.t.Fatal(err)
	}
	return message
}

// call sends [0, id, command, parameters], to which the answer is [1, id, error, result].
func (f *firefox) call(command string, parameters map[string]any) any {
	f.t.Helper()
	message, err := json.Marshal([]any{0, 1, command, parameters})
	if err != nil {
		f.t.Fatal(err)
	}
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(message), message); err != nil {
		f.t.Fatal(err)
	}
	var answer [4]any
	if err := json.Unmarshal(f.receive(), &answer); err != nil || answer[2] != nil {
		f.t.Fatalf("%s: %v %v", command, err, answer[2])
	}
	result, _ := answer[3].(map[string]any)
	return result["value"]
}

func (f *firefox) open(d *report.Document, address string) {
	f.t.Helper()
	file := savePage(f.t, write(f.t, d, report.FormatHTML, report.Options{}))
	f.call("WebDriver:Navigate", map[string]any{"url": file + address})
}

func (f *firefox) run(script string, arguments ...any) any {
	f.t.Helper()
	return f.call("WebDriver:ExecuteScript", map[string]any{"script": script, "args": append([]any{}, arguments...)})
}

// expect checks the texts of the elements that a selector finds, of those that take up room on the page.
func (f *firefox) expect(selector string, want ...string) {
	f.t.Helper()
	got := f.run(`return JSON.stringify([...document.querySelectorAll(arguments[0])]
		.filter((node) => node.getBoundingClientRect().width > 0).map((node) => node.textContent))`, selector)
	if wanted, _ := json.Marshal(want); got != string(wanted) {
		f.t.Errorf("%s: got %v, want %s", selector, got, wanted)
	}
}

// element returns the id of the first element that a selector finds.
func (f *firefox) element(selector string) any {
	f.t.Helper()
	found, _ := f.call("WebDriver:FindElement", map[string]any{"using": "css selector", "value": selector}).(map[string]any)
	return found["element-6066-11e4-a52e-4f735466cecf"] // WebDriver's key for an element's id
}

func (f *firefox) click(selector string) {
	f.t.Helper()
	f.call("WebDriver:ElementClick", map[string]any{"id": f.element(selector)})
}

func (f *firefox) sendKeys(selector, keys string) {
	f.t.Helper()
	f.call("WebDriver:ElementSendKeys", map[string]any{"id": f.element(selector), "text": keys})
}

func TestAReaderFindsTheirWayInFirefox(t *testing.T) {
	const (
		tabKey, enterKey = "\ue004", "\ue007"
		row              = "#board a[href$='00045']"
		rowIsInView      = `const {top} = document.querySelector(arguments[0]).getBoundingClientRect();
			return top > 0 && top < innerHeight`
	)
	f := newFirefox(t)
	f.open(report.Leaderboard(manyBoards(1, 50)), "#sort=Model")
	f.click(row)
	f.expect("#profile h2", "model-00045")
	f.call("WebDriver:Back", map[string]any{})
	for deadline := time.Now().Add(10 * time.Second); f.run(rowIsInView, row) != true; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("Back does not return to the row")
		}
	}
	f.sendKeys("#first", "45"+tabKey)
	f.sendKeys("#second:focus", "00007"+enterKey)
	f.expect("#versus h2", "model-00045 vs model-00007")
	f.click(".back")
	f.expect("#board [aria-sort]", "Model")
	if f.run(rowIsInView, row) != true {
		t.Error("All models does not return to the row")
	}

	f.open(documents("")["history"], "#line=cedar")
	f.sendKeys("#add-line", "beta"+enterKey)
	f.click("#timeline .events button")
	f.call("WebDriver:Refresh", map[string]any{})
	f.expect(chips, "cedar", "beta", "ash")
}

// All that is looked for here is made by the page's script, and gets its size from the page's style.
func TestFirefoxDrawsThePage(t *testing.T) {
	f := newFirefox(t)
	f.open(documents("")["leaderboard"], "")
	f.expect(listedNames, "zeta-4o.mini", "beta", "gamma", "island", "atoll")
	f.expect("#board .interval", "", "", "", "", "")
	f.expect("#head-to-head .firm", "67", "33")
	f.run(`document.querySelector(arguments[0]).click()`, listedNames+" a")
	f.run(`document.querySelector("#rivals .name a").click()`)
	f.expect(".verdict p", zetaIsAhead, zetaRecord)

	f.open(describedBoard(""), "#only.maker=South")
	f.expect(frontierNames, "birch", "elm", "fir")
	f.expect("#frontier circle.best", "", "", "")
	f.open(documents("")["history"], "#model=ash")
	f.expect("#history path.event", "ash rose by about 240 points from 2024-03.")
}
