// What the plot of scores over time and the scatter plot share.

// spacedTicks thins the ticks of a plot evenly, until their labels have room.
function spacedTicks(ticks, xAt) {
  const room = 7 * Math.max(0, ...ticks.map(({ label }) => label.length)) + 12;
  for (let every = 1; ; every++) {
    const kept = ticks.filter((_, i) => i % every === 0);
    if (!kept.some(({ at }, i) => i > 0 && xAt(at) - xAt(kept[i - 1].at) < room)) return kept;
  }
}

// scoreAxis heads a plot, and draws a labelled line across it at each tick.
function scoreAxis(heading, ticks, { left, right, y }) {
  return [
    shape("text", { x: 14, y: 18 }, heading),
    ticks.map(({ at, label }) => [
      shape("line.grid", { x1: left, x2: right, y1: y(at), y2: y(at) }),
      shape("text", { x: left - 8, y: y(at), "text-anchor": "end" }, label)]),
  ];
}

// followWidth calls draw with the width of a card, now and whenever that changes.
function followWidth(card, draw) {
  let drawnWidth = document.getElementById("content").clientWidth - 2; // less the card's border
  draw(Math.max(drawnWidth, 300));
  new ResizeObserver(() => requestAnimationFrame(() => {
    if (card.clientWidth === 0 || card.clientWidth === drawnWidth) return;
    drawnWidth = card.clientWidth;
    draw(drawnWidth);
  })).observe(card);
}
