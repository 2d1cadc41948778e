// The state in links and in the browser's storage. Links are kept for years: version 1 must always open.

import CONCEPTS from "./concepts.js";
import { byId, toast } from "./dom.js";
import { closeDraft, isKept, keep, keepEdit } from "./earlier.js";
import { DEFAULTS, isAnotherGame, state, update, watch } from "./state.js";
import { read, write } from "./storage.js";

const LINK = "#v1=";
const STATE = "subgame.v2.state";
const VERSION_1 = { state: "subgame.v1.state", earlier: "subgame.v1.earlier" };
const AREAS = ["sessionStorage", "localStorage"];
const PRIVATE = ["edited", "attempt", "seconds", "editor"];

const valuesOf = (selector) => [...document.querySelectorAll(selector)].map((one) => one.value);
const CHOICES = {
  view: valuesOf("#views button"),
  editor: valuesOf("#editors button"),
  concept: Object.keys(CONCEPTS),
  seconds: valuesOf("#seconds option"),
};

// Only what is of the right kind is taken from a link or from storage.
function checked(saved) {
  const sound = Object.entries(saved ?? {}).filter(
    ([key, value]) =>
      Object.hasOwn(DEFAULTS, key) && value !== null && typeof value === typeof DEFAULTS[key] && !Array.isArray(value) &&
      (!CHOICES[key] || CHOICES[key].includes(String(value))),
  );
  const { game, ...rest } = Object.fromEntries(sound);
  const kind = ["text", "family"].find((name) => typeof game?.[name] === "string");
  return kind ? { ...DEFAULTS, ...rest, game: { [kind]: game[kind] } } : null;
}

function link() {
  const shared = Object.entries(state).filter(
    ([key, value]) => key === "game" || (!PRIVATE.includes(key) && JSON.stringify(value) !== JSON.stringify(DEFAULTS[key])),
  );
  const bytes = new TextEncoder().encode(JSON.stringify(Object.fromEntries(shared)));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}/${LINK}${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

function linked(hash) {
  try {
    const base64 = hash.slice(LINK.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return hash.startsWith(LINK) ? checked(JSON.parse(new TextDecoder().decode(bytes))) : null;
  } catch {
    return null;
  }
}

// The link leaves the address bar, or a reload would bring it back over what has been typed since.
function followLink() {
  if (!location.hash) return false;
  const found = linked(location.hash);
  history.replaceState(null, "", location.pathname);
  if (found) update({ ...found, edited: false });
  else toast("This link is cut short, or is from a later version of subgame.");
  return Boolean(found);
}

// Version 1 had one list of earlier games, and kept the game in hand only in the state. Nothing goes until it is copied.
function migrate() {
  const listed = read("localStorage", VERSION_1.earlier);
  const texts = Array.isArray(listed) ? listed.filter((text) => typeof text === "string") : [];
  if (texts.map((text, k) => keep(text, -k)).every(Boolean)) write("localStorage", VERSION_1.earlier, null);
  for (const area of AREAS) {
    const old = checked(read(area, VERSION_1.state));
    if (!old || (old.edited && old.game.text?.trim() && !keep(old.game.text))) continue;
    if (write(area, STATE, old)) write(area, VERSION_1.state, null);
  }
}

function keepGame(changes, before, cause) {
  if (!isAnotherGame(changes)) return cause !== "opening" && keepEdit(before.game.text, state.game.text);
  closeDraft();
  if (cause === "pasting") keepEdit("", state.game.text);
  if (before.edited && isKept(before.game.text)) toast("The game that you had typed is kept in the catalog, under “Your earlier games”.");
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(link());
    toast("Link copied. It opens for anyone who runs subgame serve.");
  } catch {
    prompt("Copy this link:", link());
  }
}

// Each tab reloads its own game; a new tab starts with the one last worked on.
export function restore() {
  migrate();
  const saved = AREAS.flatMap((area) => [STATE, VERSION_1.state].map((key) => checked(read(area, key))));
  Object.assign(state, saved.find(Boolean));
  watch(["game"], keepGame);
  watch(Object.keys(DEFAULTS), () => AREAS.forEach((area) => write(area, STATE, state)));
  byId("copy-link").onclick = copyLink;
  addEventListener("hashchange", followLink);
  if (!followLink()) update({ ...state });
}
