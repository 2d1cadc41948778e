// Picking a game: from the catalog, or one that was typed earlier.

import { byId, dialog, make, sentence } from "./dom.js";
import { earlierGames } from "./saving.js";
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

function earlier(text) {
  const title = /^title\s*:(.*)$/im.exec(text)?.[1] ?? "Untitled game";
  const description = text.replace(/^title\s*:.*$/im, "").replace(/\s+/g, " ").slice(0, 90);
  return { name: "", title, description, game: { text } };
}

function entry({ title, description, game }) {
  const onclick = () => {
    picker.close();
    openGame({ ...game });
  };
  return make("button", { className: "entry", onclick }, make("b", {}, title), make("span", {}, description));
}

function list() {
  const words = search.value.toLowerCase().split(/\s+/);
  const has = (text) => words.every((word) => text.toLowerCase().includes(word));
  const sections = Object.entries({ "Your earlier games": earlierGames().map(earlier), ...catalog })
    .map(([shelf, games]) => [shelf, games.filter(({ name, title, description }) => has(`${name} ${title} ${description}`))])
    .filter(([, games]) => games.length)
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
