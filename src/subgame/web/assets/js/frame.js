// What every page has: Present, the choice of theme, and a guard against double clicks.

import { byId, press } from "./dom.js";
import { read, write } from "./storage.js";

const THEME = "subgame.v2.theme";
const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

function showTheme(theme = read("localStorage", THEME)) {
  root.dataset.theme = theme ?? systemTheme();
  press(byId("dark"), root.dataset.theme === "dark");
}

// Choosing the system's theme goes back to following it.
byId("dark").onclick = () => {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  write("localStorage", THEME, theme === systemTheme() ? null : theme);
  showTheme(theme);
};
systemIsDark.onchange = () => showTheme();
showTheme();

const present = (wanted) => press(byId("present"), root.classList.toggle("presenting", wanted));

byId("present").onclick = () => present(!root.classList.contains("presenting"));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) present(false);
});

// The rest of a double click, or a held key, must not press a button that has only just taken the place of the first.
let firstPressed = null;

function guard(event, repeated) {
  const button = event.target.closest("button");
  if (!repeated) firstPressed = button;
  else if (button && button !== firstPressed) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("click", (event) => event.detail && guard(event, event.detail > 1), true);
addEventListener("keydown", (event) => event.key === "Enter" && guard(event, event.repeat), true);
