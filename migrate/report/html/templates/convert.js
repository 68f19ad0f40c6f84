// What is on the screen follows the address: nothing, `#file=PATH` or `#finding=ID`.

const main = document.querySelector("main");
const fileLinks = [...document.querySelectorAll("#tree [data-file]")];
const fileAddress = (file) => `#${new URLSearchParams({ file: data.paths[file] })}`;
let openFile = -1;
let current = null;
let overviewTop = 0;

function refreshCounts() {
  const open = findings.filter((finding) => !isSettled(finding));
  for (const severity of SEVERITIES) {
    const count = grouped(open.filter((finding) => finding.severity === severity).length);
    byId(`count-${severity}`).textContent = byId(`open-${severity}`).textContent = count;
  }
  byId("count-settled").textContent = grouped(findings.length - open.length);

  const passing = passingFilters();
  const byFile = Map.groupBy(passing, (finding) => finding.file);
  const words = searchWords();
  for (const link of fileLinks) {
    const file = Number(link.dataset.file);
    const own = byFile.get(file) ?? [];
    link.hidden = !own.length && !words.every((word) => data.paths[file].toLowerCase().includes(word));
    link.className = SEVERITIES.find((severity) => own.some((f) => f.severity === severity)) ?? "";
    link.lastChild.textContent = own.length || "";
    link.ariaCurrent = file === openFile ? "page" : null;
  }
  document.querySelector("#tree .overview").ariaCurrent = openFile < 0 ? "page" : null;
  const place = passing.indexOf(current) + 1;
  byId("progress").value = place ? say("{place} of {all}", { place: grouped(place), all: grouped(passing.length) }) : counted(passing.length, "finding");
}

function draw() {
  byId("overview").hidden = openFile >= 0;
  byId("file").hidden = openFile < 0;
  if (openFile < 0) drawOverview();
  else drawFile(openFile, new Set([...passingFilters(), current]));
}

const currentCard = () => current && byId(`finding-${current.id}`);

function markCurrent() {
  document.querySelector(".finding.current")?.classList.remove("current");
  const card = currentCard();
  if (!card) return;
  card.classList.add("current");
  card.querySelector("details")?.setAttribute("open", "");
  let row = card;
  while (row.matches(".finding") && row.previousElementSibling) row = row.previousElementSibling;
  row.scrollIntoView({ block: "start" });
  card.firstChild.scrollIntoView({ block: "nearest" });
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  current = findings.find((finding) => finding.names.includes(address.get("finding"))) ?? null;
  const file = current ? current.file : data.paths.indexOf(address.get("file"));
  if (file !== openFile || !currentCard()) {
    if (openFile < 0) overviewTop = main.scrollTop;
    openFile = file;
    if (file < 0) justTicked.clear();
    draw();
    main.scrollTop = file < 0 ? overviewTop : 0;
  }
  main.focus({ preventScroll: true });
  browse(false);
  refreshCounts();
  markCurrent();
  document.querySelector("#tree [aria-current]").scrollIntoView({ block: "nearest" });
}

function go(address) {
  history.pushState(null, "", address);
  followAddress();
}

function applyFilters() {
  justTicked.clear();
  draw();
  refreshCounts();
  markCurrent();
}

function stepFinding(step) {
  const passing = passingFilters();
  const isAhead = current
    ? (finding) => (finding.order - current.order) * step > 0
    : (finding) => (finding.file - openFile) * step >= 0;
  const next = step > 0 ? passing.find(isAhead) ?? passing[0] : passing.findLast(isAhead) ?? passing.at(-1);
  if (next) go(`#finding=${next.id}`);
}

function stepFile(step) {
  const files = fileLinks.filter((link) => !link.hidden).map((link) => Number(link.dataset.file));
  const place = files.indexOf(openFile);
  const next = files.at(place < 0 ? Math.min(step, 0) : (place + step) % files.length);
  if (next !== undefined) go(fileAddress(next));
}

// On a phone, the tree takes the place of the page.
function browse(isOpen) {
  document.body.classList.toggle("browsing", isOpen);
  byId("menu").ariaExpanded = isOpen;
}

const KEYS = {
  j: () => stepFinding(1),
  k: () => stepFinding(-1),
  "]": () => stepFile(1),
  "[": () => stepFile(-1),
  x: () => currentCard()?.querySelector("input")?.click(),
  o: () => go("#"),
  "/": () => byId("search").select(),
};

const SCROLLING = new Set(["PageDown", "PageUp", "ArrowDown", "ArrowUp", "Home", "End"]);

// Many layouts type a bracket with AltGr, which Windows reports as Ctrl and Alt, or with Option.
const isShortcut = ({ key, ctrlKey, altKey, metaKey }) =>
  metaKey || ("[]/".includes(key) ? ctrlKey && !altKey : ctrlKey || altKey);

document.onkeydown = (event) => {
  if (event.target === byId("search")) {
    if (event.key === "Enter") {
      main.focus();
      stepFinding(1);
    } else if (event.key === "Escape") main.focus();
  } else if (Object.hasOwn(KEYS, event.key) && !isShortcut(event)) {
    event.preventDefault();
    KEYS[event.key]();
  } else if (SCROLLING.has(event.key) ? !main.contains(event.target) : event.key === " " && event.target === document.body) {
    main.focus({ preventScroll: true });
  }
};
for (const link of fileLinks) {
  link.href = fileAddress(link.dataset.file);
  link.title = data.paths[link.dataset.file];
}
for (const input of document.querySelectorAll("header input")) input.oninput = applyFilters;
byId("tree").onclick = (event) => event.target.closest("a") && browse(false);
byId("menu").onclick = () => browse(!document.body.classList.contains("browsing"));
byId("next").onclick = KEYS.j;
byId("previous").onclick = KEYS.k;
byId("export").onclick = exportBaseline;
window.onhashchange = followAddress;
window.onstorage = ({ key }) => {
  if (!key?.startsWith("tomind:ticks:")) return;
  const top = main.scrollTop;
  ticks.read(); // of another tab
  draw();
  refreshCounts();
  currentCard()?.classList.add("current");
  main.scrollTop = top;
};

byId("show-unsupported").checked = byId("show-review").checked = true;
byId("show-note").checked = findings.every((finding) => finding.severity === "note");
followAddress();
