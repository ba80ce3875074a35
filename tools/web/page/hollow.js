// A pit or a store: a heap of stones, with its name and its count.
import { html } from "./dom.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SHADES = 5;

// How many stones lie in one layer, and how far they reach from the middle, in stones.
const PIT_HEAP = { layer: 10, across: 1.72, along: 1.72 };
const STORE_HEAP = { layer: 26, across: 1.95, along: 4.2 };

/**
 * Stones spiral outwards like the seeds of a sunflower, so a heap of any size looks natural and a
 * new stone never moves an old one. Each further layer is turned, and a little smaller.
 * @param {number} index
 * @param {number} seed
 * @param {typeof PIT_HEAP} heap
 */
function placeOf(index, seed, { layer, across, along }) {
  const height = Math.floor(index / layer);
  const radius = Math.sqrt(((index % layer) + 0.5) / layer) * (1 - 0.08 * height);
  const angle = index * GOLDEN_ANGLE + 2 * seed;
  return [across * radius * Math.cos(angle), along * radius * Math.sin(angle)];
}

export class Hollow {
  #heap = html("span", { class: "hollow" });
  #count = html("span", { class: "count" });
  name = html("span", { class: "name" });
  #seed;
  #shape;

  /**
   * @param {HTMLElement} element of the class "pit" or "store"
   * @param {number} seed makes its heap unlike its neighbours'
   */
  constructor(element, seed) {
    this.element = element;
    this.#seed = seed;
    this.#shape = element.classList.contains("store") ? STORE_HEAP : PIT_HEAP;
    element.append(this.#heap, html("span", { class: "label" }, this.name, this.#count));
  }

  get stones() {
    return /** @type {HTMLElement[]} */ ([...this.#heap.children]);
  }

  /**
   * @param {number} count
   * @param {string} text for the count, if it says more than the heap
   */
  fill(count, text = String(count)) {
    this.stones.slice(count).forEach((stone) => stone.remove());
    for (let index = this.#heap.childElementCount; index < count; ++index) {
      const [x, y] = placeOf(index, this.#seed, this.#shape);
      const shade = (index * 2 + this.#seed * 3 + (index >> 2)) % SHADES;
      const stone = html("span", { class: "stone", "data-shade": shade });
      stone.style.setProperty("--x", x.toFixed(2));
      stone.style.setProperty("--y", y.toFixed(2));
      this.#heap.append(stone);
    }
    this.#count.textContent = text;
  }

  /** @param {HTMLElement} stone one that has flown here, and keeps its colour */
  receive(stone) {
    this.fill(this.#heap.childElementCount + 1);
    this.#heap.lastElementChild?.setAttribute("data-shade", stone.dataset.shade ?? "");
  }

  /** Where it is on the screen. */
  get box() {
    return this.#heap.getBoundingClientRect();
  }
}
