"use strict";

const byId = (id) => document.getElementById(id);

const words = JSON.parse(document.body.dataset.words);
const say = (template, values = {}) => (words[template] ?? template).replace(/\{(\w+)(?::,)?\}/g, (_, name) => values[name]);

// A browser may refuse storage to a local file; the page then forgets on closing.
const stored = {
  get(key) {
    try {
      return localStorage.getItem(`tomind:${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`tomind:${key}`, value);
    } catch {}
  },
};

const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
const root = document.documentElement;
if (stored.get("theme")) root.dataset.theme = stored.get("theme");
byId("theme").onclick = () => {
  root.dataset.theme = (root.dataset.theme ?? systemTheme()) === "dark" ? "light" : "dark";
  stored.set("theme", root.dataset.theme);
};
