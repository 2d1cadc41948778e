// Every game that was typed or pasted, until it is deleted. Each has its own key, so tabs cannot undo each other.

import { toast } from "./dom.js";
import { keysOf, read, write } from "./storage.js";

const GAME = "subgame.v2.game.";
const DRAFT = `subgame.v2.draft.${location.pathname}`; // the key of the game that this tab is editing
const SLIGHT = 20; // characters
const unstored = new Map();
let draft = read("sessionStorage", DRAFT);

const recordAt = (key) => unstored.get(key) ?? read("localStorage", key);

// The newest first.
function records() {
  const keys = new Set([...keysOf("localStorage").filter((key) => key.startsWith(GAME)), ...unstored.keys()]);
  const all = [...keys].map((key) => ({ ...recordAt(key), key }));
  return all.filter(({ text }) => typeof text === "string").sort((a, b) => b.time - a.time);
}

function store(key, record) {
  if (write("localStorage", key, record) || !record) return (unstored.delete(key), true);
  if (!unstored.has(key)) toast("The browser will not store this game. Download it, or delete some earlier games.");
  unstored.set(key, record);
  return false;
}

const newKey = () => GAME + crypto.randomUUID();

export const earlierGames = () => records().filter(({ text }, k, all) => all.findIndex((one) => one.text === text) === k);

export const isKept = (text) => records().some((one) => one.text === text);

export const keep = (text, time = Date.now()) => isKept(text) || store(newKey(), { text, time });

export function forget(text) {
  for (const one of records()) if (one.text === text) store(one.key, null);
}

// How many characters at the start and at the end an edit has left alone.
export function unchangedEnds(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start += 1;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return [start, end];
}

// The next edit starts another entry, and leaves the last as it is.
export function closeDraft() {
  write("sessionStorage", DRAFT, (draft = null));
}

// An edit that replaces most of the text starts another entry. So does one that another tab has overtaken.
export function keepEdit(before, text) {
  const [start, end] = unchangedEnds(before, text);
  const replaced = before.length - start - end > Math.max(SLIGHT, before.length / 2);
  if (!draft || replaced || recordAt(draft)?.text !== before) write("sessionStorage", DRAFT, (draft = newKey()));
  store(draft, text.trim() ? { text, time: Date.now() } : null);
}

addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
