// The state in links and in the browser's storage. Links are kept for years: version 1 must always open.

import { byId, toast } from "./dom.js";
import { DEFAULTS, isAnotherGame, state, update, watch } from "./state.js";

const LINK = "#v1=";
const STATE = "subgame.v1.state";
const EARLIER = "subgame.v1.earlier";
const KEPT_GAMES = 8;
const PRIVATE = ["edited", "attempt", "seconds", "editor"];

function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

let warned = false;

function write(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    if (!warned) toast("The browser will not store this game, so a reload would lose it. Download it to keep it.");
    warned = true;
  }
}

const offers = (selector, value) => [...document.querySelectorAll(selector)].some((one) => one.value === String(value));
const CHOICES = { view: "#views button", editor: "#editors button", concept: "#concept option", seconds: "#seconds option" };

// Only what is of the right kind is taken from a link or from storage.
function checked(saved) {
  const sound = Object.entries(saved ?? {}).filter(
    ([key, value]) =>
      Object.hasOwn(DEFAULTS, key) && value !== null && typeof value === typeof DEFAULTS[key] && !Array.isArray(value) &&
      (!CHOICES[key] || offers(CHOICES[key], value)),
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

export function earlierGames() {
  const texts = read("localStorage", EARLIER);
  return Array.isArray(texts) ? texts.filter((text) => typeof text === "string") : [];
}

function shelve({ edited, game }) {
  if (!edited || !game.text?.trim()) return;
  const others = earlierGames().filter((text) => text !== game.text);
  write("localStorage", EARLIER, [game.text, ...others].slice(0, KEPT_GAMES));
  toast("The game that you had typed is kept in the catalog, under “Your earlier games”.");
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
  Object.assign(state, checked(read("sessionStorage", STATE)) ?? checked(read("localStorage", STATE)));
  watch(Object.keys(DEFAULTS), (changes, before) => {
    if (isAnotherGame(changes)) shelve(before);
    for (const area of ["sessionStorage", "localStorage"]) write(area, STATE, state);
  });
  byId("copy-link").onclick = copyLink;
  addEventListener("hashchange", followLink);
  if (!followLink()) update({ ...state });
}
