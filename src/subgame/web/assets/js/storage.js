// The browser's storage, which may be full or switched off.

export function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

// Says whether it worked. Null removes the key.
export function write(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysOf(area) {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}
