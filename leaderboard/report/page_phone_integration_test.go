//go:build integration

package report_test

import (
	"testing"

	"github.com/btrank/btrank/leaderboard/report"
)

// brokenWords lists the words that run over two lines, of those short enough to need no break.
const brokenWords = `(() => {
	const broken = [], texts = document.createTreeWalker(document.querySelector("#content"), NodeFilter.SHOW_TEXT);
	while (texts.nextNode()) {
		for (const {0: word, index} of texts.currentNode.data.matchAll(/[\p{L}\d.]+/gu)) {
			const range = new Range();
			range.setStart(texts.currentNode, index);
			range.setEnd(texts.currentNode, index + word.length);
			const boxes = [...range.getClientRects()];
			if (word.length < 18 && boxes.some(({top}) => top > boxes[0].top + 5)) broken.push(word);
		}
	}
	return broken;
})()`

// overlappingTicks lists the labels of an axis that touch another.
const overlappingTicks = `(() => {
	const ticks = [...document.querySelectorAll(".tick, svg text:not(.label)")]
		.map((node) => [node.textContent, node.getBoundingClientRect()]);
	const touch = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
	return ticks.filter(([, a]) => ticks.some(([, b]) => touch(a, b))).map(([text]) => text);
})()`

func TestAPhoneBreaksNoWordAndCrowdsNoAxis(t *testing.T) {
	pages := documents("-Liechtenstein_Netherlands")
	pages["fields"] = describedBoard("")
	pages["years"] = crowdedHistory("year", "1901", "1950", "1951", "2024")
	near := boardOfNames("Liechtenstein", "Northern Ireland")
	near.Boards[0].Entries[0] = entry(1, 1, "Liechtenstein", 1245, 40, 99)
	pages["near"] = report.Leaderboard(near)
	b := newPhone(t)
	for kind, d := range pages {
		b.open(d, "", "")
		for _, view := range []string{"", "model: allNames()[0]", "model: allNames()[0], vs: allNames()[1]"} {
			evaluate[bool](b, "go(addressOf(firstSection, {"+view+"})), true")
			for fault, script := range map[string]string{"broken": brokenWords, "overlapping": overlappingTicks} {
				if found := evaluate[[]string](b, script); len(found) > 0 {
					t.Errorf("%s {%s}: %s %q", kind, view, fault, found)
				}
			}
		}
	}
}
