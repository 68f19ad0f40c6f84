// The overview's two lists, which follow the filters.

// What was open when the overview was left.
const portions = new Map();
const openCauses = new Set();

// The first few items, and a button for more, since a project may have thousands.
function inPortions(name, items, size, draw) {
  const holder = element("div");
  const show = (count) => {
    portions.set(name, count);
    const rest = items.length - count;
    const more = element("button", { onclick: () => show(count * 4) }, say("Show more ({rest} left)", { rest: grouped(rest) }));
    holder.replaceChildren(draw(items.slice(0, count)), rest > 0 ? more : "");
  };
  show(portions.get(name) ?? size);
  return holder;
}

function placeItem(finding) {
  const link = element("a", { href: `#finding=${finding.id}` }, `${finding.path}:${finding.position}`);
  return element("li", {}, link, code(finding.source));
}

function causeBox(group) {
  const [first] = group;
  const apis = [...Map.groupBy(group, (finding) => finding.api)].sort((a, b) => b[1].length - a[1].length);
  const files = new Set(group.map((finding) => finding.file)).size;
  const others = apis.length > 1 ? say(" and {others}", { others: counted(apis.length - 1, "other API") }) : "";
  const places = counted(group.length, "place");
  const extent = " · " + say("{places} in {files}", { places, files: counted(files, "file") });
  const summary = element(
    "summary",
    {},
    badge(first),
    " ",
    element("b", {}, code(apis[0][0])),
    element("span", { className: "muted" }, others + extent),
    explanation(first),
  );
  const box = element("details", { className: `cause box ${first.severity}` }, summary);
  const fill = () => {
    const isDone = group.every(isSettled);
    const all = element("button", {}, isDone ? say("Reopen {places}", { places }) : say("Tick off {places}", { places }));
    all.onclick = () => {
      tick(group, !isDone);
      drawOverview();
    };
    box.append(all, inPortions(first.cause, group, 25, (some) => element("ul", {}, some.map(placeItem))));
  };
  box.open = openCauses.has(first.cause);
  if (box.open) fill();
  else box.addEventListener("toggle", fill, { once: true });
  box.ontoggle = () => openCauses[box.open ? "add" : "delete"](first.cause);
  return box;
}

function apiTable(groups) {
  const rows = groups.map(([api, group]) => {
    const link = element("a", { href: "#" }, code(api));
    link.onclick = () => {
      byId("search").value = apiWord(api);
      applyFilters();
      main.scrollTop = 0;
    };
    const count = (severity) => group.filter((finding) => finding.severity === severity).length;
    return [link, ...SEVERITIES.map((severity) => count(severity) || "")];
  });
  return table(["API", ...SEVERITIES.map((severity) => data.kinds[severity])], rows, (column) => column > 0);
}

function drawOverview() {
  const passing = passingFilters();
  if (!passing.length) {
    const isDone = findings.every((finding) => finding.severity === "note" || isSettled(finding));
    const text = isDone && !searchWords().length
      ? prose(say("Nothing is left to review. Next, compare the two programs with `tomind verify`."))
      : say("No finding passes the filters.");
    byId("causes").replaceChildren(element("p", {}, text));
    byId("apis").replaceChildren(element("p", { className: "muted" }, say("None.")));
    return;
  }
  const rank = (group) => SEVERITIES.indexOf(group[0].severity);
  const causes = [...Map.groupBy(passing, (finding) => finding.cause).values()];
  causes.sort((a, b) => rank(a) - rank(b) || b[0].interest - a[0].interest || b.length - a.length);
  const apis = [...Map.groupBy(passing, (finding) => finding.api)];
  apis.sort((a, b) => b[1].length - a[1].length);
  byId("causes").replaceChildren(inPortions("causes", causes, 8, (some) => element("div", {}, some.map(causeBox))));
  byId("apis").replaceChildren(inPortions("apis", apis, 12, apiTable));
}
