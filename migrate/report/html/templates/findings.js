// The findings, the filters over them, and the card that shows one.

// Strings become text nodes, so nothing of the user's is ever read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}
const code = (text, className = "") => element("code", { className }, text);
const prose = (text) => text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? code(part) : part));
const grouped = (number) => number.toLocaleString("en");
function counted(number, noun) {
  const template = `{count:,} ${noun}${number === 1 ? "" : "s"}`;
  return say(template, { count: grouped(number) });
}

const SEVERITIES = ["unsupported", "review", "note"];
const data = JSON.parse(byId("data").textContent);
const findings = data.findings;

findings.forEach((finding, order) => {
  const known = { order, path: data.paths[finding.file], id: finding.names[0] };
  Object.assign(finding, data.causes[finding.cause], known);
});

const canTick = (finding) => !finding.settledBy || finding.settledBy === "baseline";
const isTicked = (finding) => canTick(finding) && ticks.has(finding);
const isSettled = (finding) => !canTick(finding) || isTicked(finding);
const ticks = new Ticks(data.project, data.baseline, findings);
const justTicked = new Set(); // which the keys still step through

function tick(some, value) {
  ticks.set(some.filter(canTick), value);
  refreshCounts();
}

const searchWords = () => byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);

function passingFilters() {
  const shown = new Set([...SEVERITIES, "settled"].filter((kind) => byId(`show-${kind}`).checked));
  const onlySettled = shown.size === 1 && shown.has("settled");
  const words = searchWords();
  return findings.filter((finding) => {
    const isHidden = isSettled(finding) && !shown.has("settled") && !justTicked.has(finding);
    if (onlySettled ? !isSettled(finding) : !shown.has(finding.severity) || isHidden) return false;
    if (!words.length) return true;
    const { code, api, path, message, advice, source } = finding;
    finding.text ??= [code, api, path, message, advice, source].join("\n").toLowerCase();
    return words.every((word) => (word.startsWith("api:") ? word === apiWord(api).toLowerCase() : finding.text.includes(word)));
  });
}

const apiWord = (api) => `api:${api.replaceAll(/\s/g, "")}`;

function exportBaseline() {
  ticks.read();
  const fields = ["path", "code", "api", "source", "near", "context", "among"];
  const marks = findings.filter(isTicked).map((finding) => JSON.stringify(finding, fields));
  const text = `{"version": ${data.baselineVersion}, "baseline": [\n${marks.sort().join(",\n")}\n]}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: "tomind-baseline.json" }).click();
}

const badge = ({ code, severity }) =>
  element("span", { className: "badge", title: data.titles[code] }, `${code} ${data.kinds[severity]}`);

function explanation({ message, advice }) {
  return [
    element("p", {}, prose(message)),
    advice && element("p", {}, element("b", {}, say("What to do: ")), prose(advice)),
  ];
}

function table(headings, rows, numeric = () => false) {
  const line = (tag, cells) =>
    element("tr", {}, cells.map((cell, n) => element(tag, { className: numeric(n) ? "number" : "" }, cell)));
  const body = element("table", {}, line("th", headings), rows.map((row) => line("td", row)));
  return element("div", { className: "scrolls" }, body);
}

function comparison(card) {
  const term = (name, ...text) => [element("dt", {}, name), element("dd", {}, ...text)];
  const terms = [
    term("PyTorch", code(card.pytorch)),
    card.mindspore ? term(say("Written as"), code(card.mindspore)) : [],
    ...card.nearest.map((name) => term(say("MindSpore's nearest"), code(name))),
    ...card.avoid.map(([name, why]) => term(say("Avoid"), code(name), " ", prose(why))),
  ];
  const rows = (card.rows ?? []).map(([old, written, meaning, change]) => [
    old ? code(old) : say("none"),
    written ? code(written) : say("none"),
    prose(meaning),
    change ? prose(change) : element("span", { className: "muted" }, say("same")),
  ]);
  return [
    element("dl", {}, terms.flat()),
    rows.length > 0 && table(["PyTorch", say("Converted"), say("Meaning"), say("Change")], rows),
  ];
}

function findingCard(finding) {
  const box = element("input", { type: "checkbox", checked: isTicked(finding) });
  const status = canTick(finding)
    ? element("label", { className: "settled" }, box, " ", say("Settled"))
    : element("span", { className: "muted" }, finding.settledBy === "comment" ? say("Ignored by comment") : say("Ignored by option"));
  const link = element("a", { href: `#finding=${finding.id}` }, say("Link"));
  const title = [badge(finding), code(finding.api, "api"), element("span", {}, link, status)];
  const node = element(
    "article",
    { id: `finding-${finding.id}`, className: `finding box ${finding.severity}` },
    element("div", { className: "title" }, title),
    explanation(finding),
  );
  node.classList.toggle("done", isSettled(finding));
  box.onchange = () => {
    justTicked.add(finding);
    tick([finding], box.checked);
    node.classList.toggle("done", box.checked);
  };
  const card = data.cards[finding.card];
  if (card) {
    const details = element("details", {}, element("summary", {}, say("The two APIs")));
    details.addEventListener("toggle", () => details.append(element("div", {}, comparison(card))), {
      once: true,
    });
    node.append(details);
  }
  return node;
}
