// The format in four examples, each of which can be the start of a new game.

import { coloured, playersOf } from "./colouring.js";
import { byId, dialog, make } from "./dom.js";
import { openGame } from "./state.js";

const EXAMPLES = [
  {
    name: "A table",
    note: "The first player picks the row, and has the first payoff. Numbers are exact: write 1/3.",
    text: `title: A meeting
players: Ann, Bob

|       | Opera | Match |
| Opera | 2, 1  | 0, 0  |
| Match | 0, 0  | 1, 2  |
`,
  },
  {
    name: "A tree, with a parameter",
    note: "Indent a player's actions under their name. Each let gets a slider.",
    text: `players: Entrant, Firm
let cost = 1

Entrant:
  Stay out: 0, 4
  Enter:
    Firm:
      Fight: -1, 2 - cost
      Share: 1, 1/2
`,
  },
  {
    name: "Chance, and what a player cannot see",
    note: "Moves with the same [tag] are one information set.",
    text: `players: Seller, Buyer

chance:
  good (2/3):
    Buyer [unsure]:
      Buy: 1, 2
      Pass: 0, 0
  bad (1/3):
    Buyer [unsure]:
      Buy: 3, -3
      Pass: 0, 0
`,
  },
  {
    name: "Moves made at once",
    note: "Put a table anywhere in a tree, under both players' names.",
    text: `players: Ann, Bob

Ann:
  Stay home: 2, 2
  Go out:
    Ann x Bob:
      |       | Opera | Match |
      | Opera | 3, 1  | 0, 0  |
      | Match | 0, 0  | 1, 3  |
`,
  },
];

const help = dialog("help");

function example({ name, note, text }) {
  const lines = text.trimEnd().split("\n").map((line) => make("div", {}, ...coloured(line || " ", playersOf(text))));
  const onclick = () => {
    help.close();
    openGame({ text }, { editor: "text" });
    byId("text").focus();
  };
  const start = make("button", { className: "small", onclick }, "Start from this");
  return make("section", {}, make("h3", {}, name), make("p", {}, note), make("pre", {}, ...lines), start);
}

byId("examples").append(...EXAMPLES.map(example));
