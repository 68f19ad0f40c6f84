// What the reader has ticked, kept in the browser for every page and tab of a project.

const SKETCH_SIZE = 64;

// A finding's entry is true for a tick. For an untick it is the digest of the baseline that it was
// taken out of, so that it does not outlast that baseline.
class Ticks {
  constructor(folder, baseline, findings) {
    this.baseline = baseline;
    this.sketch = findings.map((finding) => finding.names.at(-1)).sort().slice(0, SKETCH_SIZE);
    this.folder = folder;
    this.entries = {};
    this.read();
  }

  projects = () => JSON.parse(stored.get("projects") ?? "{}");

  // In another folder, a project is known by having mostly the same findings.
  project() {
    const known = this.projects();
    const own = new Set(this.sketch);
    const isAlike = (sketch) => 2 * sketch.filter((name) => own.has(name)).length > Math.max(own.size, sketch.length);
    if (stored.get(`ticks:${this.folder}`)) return this.folder;
    return Object.keys(known).find((name) => known[name].folders.includes(this.folder) || isAlike(known[name].sketch)) ?? this.folder;
  }

  read() {
    this.entries = JSON.parse(stored.get(`ticks:${this.project()}`)) ?? this.entries;
  }

  has(finding) {
    const entries = finding.names.map((name) => this.entries[name]);
    return !entries.includes(this.baseline) && (finding.settledBy === "baseline" || entries.includes(true));
  }

  set(findings, value) {
    this.read();
    for (const finding of findings) {
      const entry = value || (finding.settledBy === "baseline" ? this.baseline : undefined);
      for (const name of finding.names) this.entries[name] = entry;
    }
    const [project, known] = [this.project(), this.projects()];
    known[project] = { sketch: this.sketch, folders: [...new Set([...(known[project]?.folders ?? []), this.folder])] };
    stored.set("projects", JSON.stringify(known));
    stored.set(`ticks:${project}`, JSON.stringify(this.entries));
  }
}
