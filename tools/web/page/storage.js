// The browser's two stores: "local" lasts and is shared by all tabs, "session" is one tab's and
// lasts through its reloads. A browser may refuse either, even to be looked at.

/** @typedef {"localStorage" | "sessionStorage"} Area */

const PREFIX = "awari.";

/**
 * @param {Area} area
 * @param {string} key
 * @returns {any} null if nothing usable is stored
 */
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value null removes the key
 * @returns {boolean} false if storage is full or forbidden
 */
export function remember(area, key, value) {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start */
export function localKeys(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * Whether a stored value has all the fields of the model, with their types. A null fits anything.
 * @template {object} T
 * @param {any} value
 * @param {T} model
 * @returns {value is T}
 */
export function fits(value, model) {
  const hasField = (/** @type {[string, unknown]} */ [name, example]) =>
    example === null
      ? name in value
      : value[name] !== null && typeof value[name] === typeof example;
  return value instanceof Object && Object.entries(model).every(hasField);
}
