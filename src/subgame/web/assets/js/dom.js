// Small helpers for building and wiring elements.

export const byId = (id) => document.getElementById(id);

// Children that are strings become text, so a label can never turn into markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?]$|: [^:]*\S[^.]$/.test(text) ? "" : ".");

export const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);

// Rebuilding a control's container would drop the keyboard's place.
export function keepingFocus(container, rebuild) {
  const controls = () => [...container.querySelectorAll("button, input")];
  const position = controls().indexOf(document.activeElement);
  rebuild();
  if (position >= 0) (controls()[position] ?? controls().at(-1))?.focus({ preventScroll: true });
}

// Returns the function that marks a tab as selected.
export function tabs(list, choose) {
  const all = [...list.children];
  for (const tab of all) {
    tab.onclick = () => choose(tab.value);
    tab.onkeydown = (event) => {
      const open = all.filter((one) => !one.disabled);
      const position = open.indexOf(tab);
      const to = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      open.at(to % open.length).focus();
      open.at(to % open.length).click();
    };
  }
  return (value) => {
    for (const tab of all) {
      tab.setAttribute("aria-selected", tab.value === value);
      tab.tabIndex = tab.value === value ? 0 : -1;
    }
  };
}

export function dialog(id, prepare = () => {}) {
  const element = byId(id);
  element.querySelector(".close").onclick = () => element.close();
  element.onmousedown = (event) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const inside = left <= event.x && event.x <= right && top <= event.y && event.y <= bottom;
    if (event.target === element && !inside) element.close();
  };
  byId(`show-${id}`).onclick = () => {
    prepare();
    element.showModal();
  };
  return element;
}

export function saveFile(name, content) {
  const link = make("a", { href: URL.createObjectURL(new Blob([content])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const titleOf = (text) => /^title\s*:(.*)$/im.exec(text)?.[1].trim();

let toastTimer;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2500 + 40 * text.length);
}
