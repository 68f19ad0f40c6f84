// One file, side by side. A row is [old number, new number, old pieces, new pieces if they differ].

const CONTEXT = 3;
const LEAST_FOLDED = 4;

function codeCell(pieces, side) {
  const cell = element("div", { className: `code ${side}` });
  const line = pieces.map((piece) => piece.slice(1)).join("");
  // The finding's card says the same as the comment that the conversion left.
  if (/^\s*# tomind: TM/.test(line)) Object.assign(cell, { title: line.trim(), className: `code ${side} brief` });
  for (const piece of pieces) {
    const style = piece[0].toLowerCase();
    const text = piece.slice(1);
    if (piece[0] === "p") cell.append(text);
    else cell.append(element(style === piece[0] ? "span" : "mark", { className: style }, text));
  }
  return cell;
}

// In a notebook, lines count from the start of their cell, as the terminal has them.
function marginsOf(rows, cells) {
  let starts = [0, 0];
  return new Map(
    rows.map((row) => {
      if (row[0] in cells) starts = row.slice(0, 2);
      return [row, starts.map((start, side) => (row[side] > start ? row[side] - start : ""))];
    }),
  );
}

function rowNodes([oldLine, newLine, before, after], margins, here, shown) {
  const half = (number, margin, pieces, name) => {
    const side = number ? name : `${name} absent`;
    return [element("div", { className: `at ${side}` }, margin), codeCell(pieces, side)];
  };
  const row = element(
    "div",
    { className: after ? "row changed" : "row" },
    half(oldLine, margins[0], before, "old"),
    half(newLine, margins[1], after ?? before, "new"),
  );
  const hidden = here.filter((finding) => !shown.has(finding));
  if (hidden.length) {
    const title = say("Show {findings} that the filters hide", { findings: counted(hidden.length, "finding") });
    const reveal = element("button", { className: "reveal", title, ariaLabel: title }, "●");
    reveal.onclick = () => {
      row.after(...hidden.map(findingCard));
      reveal.remove();
    };
    row.firstChild.prepend(reveal);
  }
  return [row, ...here.filter((finding) => shown.has(finding)).map(findingCard)];
}

function drawFile(file, shown) {
  const { rows, changed, cells } = JSON.parse(byId(`diff-${file}`).textContent);
  const own = findings.filter((finding) => finding.file === file);
  const byLine = Map.groupBy(own, (finding) => finding.line);
  const lines = new Set(rows.map((row) => row[0]));
  const margins = marginsOf(rows, cells);
  const draw = (row) => rowNodes(row, margins.get(row), byLine.get(row[0]) ?? [], shown);

  const kept = new Uint8Array(rows.length);
  rows.forEach((row, n) => {
    if (row[3] || byLine.has(row[0])) kept.fill(1, Math.max(n - CONTEXT, 0), n + CONTEXT + 1);
  });
  const body = element("div", {}, own.filter((finding) => !lines.has(finding.line)).map(findingCard));
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (end < rows.length && kept[end] === kept[start]) end++;
    const run = rows.slice(start, end);
    if (kept[start] || run.length < LEAST_FOLDED) {
      for (const row of run) body.append(...draw(row));
    } else {
      const fold = element("button", { className: "fold" }, "⋯ " + counted(run.length, "unchanged line"));
      fold.onclick = () => {
        for (const row of run) fold.before(...draw(row));
        fold.remove();
      };
      body.append(fold);
    }
  }

  const unfold = element("button", {}, say("Whole file"));
  unfold.onclick = () => body.querySelectorAll(".fold").forEach((fold) => fold.click());
  const sides = ["PyTorch", changed ? "MindSpore" : say("Copied unchanged")];
  const heading = element(
    "div",
    { className: "heading" },
    element("div", {}, element("h1", {}, data.paths[file]), unfold),
    element("div", { className: "sides" }, sides.map((side) => element("span", {}, side))),
  );
  byId("file").replaceChildren(heading, body);
}
