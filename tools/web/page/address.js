// The address, such as #explore?position=…&rules=…. When the user changes it, that is an input; at
// all other times it follows the state.

export class Address {
  /** As the page last heard of it or wrote it. */
  #known = location.hash;
  /** Whether the present entry of the history is one that the user made. */
  #visited = true;

  /** @param {(view: string, query: import("./api.js").Query, first: boolean) => void} onVisit */
  constructor(onVisit) {
    const visit = (/** @type {boolean} */ first) => {
      [this.#known, this.#visited] = [location.hash, true];
      const [view, search] = location.hash.slice(1).split("?");
      const { position, rules, fallback } = Object.fromEntries(new URLSearchParams(search));
      onVisit(view, { position, rules, fallback }, first);
    };
    addEventListener("hashchange", () => visit(false));
    visit(true);
  }

  /** @param {string} hash */
  show(hash) {
    // Back changes the address before the page is told, and that entry is not to be written over.
    if (location.hash !== this.#known) return;
    if (hash !== this.#known) history[this.#visited ? "replaceState" : "pushState"](null, "", hash);
    [this.#known, this.#visited] = [location.hash, false];
  }
}
