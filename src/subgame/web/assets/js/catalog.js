// Picking a game: from the catalog, or one that was typed earlier.

import { byId, dialog, make, sentence, titleOf } from "./dom.js";
import { earlierGames, forget } from "./earlier.js";
import { ask } from "./server.js";
import { openGame } from "./state.js";

const [search, shelves] = [byId("search"), byId("shelves")];
let catalog = null;

const picker = dialog("catalog", async () => {
  search.value = "";
  list();
  if (catalog) return;
  const reply = await ask({ job: "catalog" });
  if (reply.error) return shelves.append(make("p", { className: "notice wrong" }, sentence(reply.error.text)));
  catalog = reply.catalog;
  list();
});

function earlier({ text, time }) {
  const when = time > 0 ? `${new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}. ` : "";
  const description = when + text.slice(0, 1000).replace(/^title\s*:.*$/im, "").replace(/\s+/g, " ").slice(0, 90);
  return { name: text.slice(0, 1000), title: titleOf(text) || "Untitled game", description, game: { text }, own: true };
}

function entry({ title, description, game, own }) {
  const onclick = () => {
    picker.close();
    openGame({ ...game });
  };
  const opener = make("button", { className: "entry", onclick }, make("b", {}, title), make("span", {}, description));
  return own ? make("div", { className: "own" }, opener, deleter(title, game.text)) : opener;
}

function deleter(title, text) {
  const onclick = () => {
    if (!confirm(`Delete “${title}” for good?`)) return;
    forget(text);
    list();
    search.focus();
  };
  return make("button", { className: "quiet small", ariaLabel: `Delete ${title}`, onclick }, "Delete");
}

// Spellings that differ only in accents, apostrophes, or as British and American do, become one.
const folded = (text) =>
  text.normalize("NFD").toLowerCase().replace(/[\p{M}'’]/gu, "").replaceAll("z", "s").replaceAll("our", "or").replaceAll("ll", "l");

function list() {
  const stems = folded(search.value).split(/[\s-]+/).map((word) => word.replace(/(?<=.{4})(ing|s)$/, ""));
  const has = (...texts) => stems.every((stem) => folded(texts.join(" ")).includes(stem));
  const all = Object.entries({ "Your earlier games": earlierGames().map(earlier), ...catalog });
  // Games whose names match come first, then those whose description or shelf does.
  const rank = (shelf, { name, title, description }) => [has(name, title), has(name, title, description), has(shelf, title), true].indexOf(true);
  const sections = all
    .map(([shelf, games]) => [shelf, games.filter((game) => rank(shelf, game) < 3).sort((a, b) => rank(shelf, a) - rank(shelf, b))])
    .filter(([, games]) => games.length)
    .sort(([a, [first]], [b, [second]]) => rank(a, first) - rank(b, second))
    .map(([shelf, games]) => make("section", {}, make("h3", {}, shelf), make("div", { className: "entries" }, ...games.map(entry))));
  const nothing = make("p", { className: "empty" }, catalog ? "No game matches." : "Loading…");
  shelves.replaceChildren(...(sections.length ? sections : [nothing]));
}

search.oninput = list;
search.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  shelves.querySelector("button")?.click();
};
