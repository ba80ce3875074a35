// What a reload keeps. A browser may refuse to store anything; the page then merely forgets.

/**
 * @param {string} key
 * @returns {any} null if nothing usable is stored
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`awari.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`awari.${key}`, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden.
  }
}
