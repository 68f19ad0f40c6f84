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
    const more = element("button", { onclick: () => show(count * 4) }, `Show more (${grouped(rest)} left)`);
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
  const others = apis.length > 1 ? ` and ${counted(apis.length - 1, "other API")}` : "";
  const extent = ` · ${counted(group.length, "place")} in ${counted(files, "file")}`;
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
    const all = element("button", {}, `${isDone ? "Reopen" : "Tick off"} ${counted(group.length, "place")}`);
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
  return table(["API", ...SEVERITIES], rows, (column) => column > 0);
}

function drawOverview() {
  const passing = passingFilters();
  if (!passing.length) {
    const isDone = findings.every((finding) => finding.severity === "note" || isSettled(finding));
    const text = isDone && !searchWords().length
      ? ["Nothing is left to review. Next, compare the two programs with ", code("tomind verify"), "."]
      : "No finding passes the filters.";
    byId("causes").replaceChildren(element("p", {}, text));
    byId("apis").replaceChildren(element("p", { className: "muted" }, "None."));
    return;
  }
  const rank = (group) => SEVERITIES.indexOf(group[0].severity);
  const causes = [...Map.groupBy(passing, (finding) => finding.cause).values()];
  causes.sort((a, b) => rank(a) - rank(b) || b.length - a.length);
  const apis = [...Map.groupBy(passing, (finding) => finding.api)];
  apis.sort((a, b) => b[1].length - a[1].length);
  byId("causes").replaceChildren(inPortions("causes", causes, 8, (some) => element("div", {}, some.map(causeBox))));
  byId("apis").replaceChildren(inPortions("apis", apis, 12, apiTable));
}
