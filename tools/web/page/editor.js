// The fields in which any position can be set up.
import { byId, form, html } from "./dom.js";
import { notify } from "./task.js";
import { LETTERS, ROW_PITS } from "./words.js";

const MOST_STONES = 48;

export class Editor {
  #form = form("editor-form", () => this.#apply());
  #details = /** @type {HTMLDetailsElement} */ (byId("editor"));
  #pits = [...LETTERS].map((letter) =>
    html("input", { type: "number", min: 0, max: MOST_STONES, name: letter }),
  );
  #onEdit;

  /**
   * @param {(position: string) => void} onEdit the server judges whether it is a position
   * @param {() => void} onToggle
   */
  constructor(onEdit, onToggle) {
    this.#onEdit = onEdit;
    const labels = this.#pits.map((input) => html("label", {}, input.name, input));
    byId("editor-pits").append(...labels.slice(ROW_PITS).reverse(), ...labels.slice(0, ROW_PITS));
    this.#form.onchange = ({ target }) => {
      // The stores are known together or not at all.
      const stores = [this.#form.south, this.#form.north];
      if (stores.some((store) => store === target && !store.value))
        for (const store of stores) store.value = "";
      this.#apply();
    };
    this.#details.ontoggle = onToggle;
    byId("clear").onclick = () => {
      for (const input of this.#pits) input.value = "0";
      this.#apply();
    };
  }

  get open() {
    return this.#details.open;
  }

  /** @param {import("./timeline.js").Timeline} timeline */
  show({ frame, game }) {
    const counts = [...frame.pits, ...(game.stores_known ? frame.stores : ["", ""])].map(String);
    [...this.#pits, this.#form.south, this.#form.north].forEach((input, index) => {
      // Writing to a field that the user has just tabbed into would lose its selection.
      if (input.value !== counts[index]) input.value = counts[index];
    });
    this.#form.turn.value = frame.turn;
  }

  /**
   * @param {number} pit
   * @param {number} stones negative to take some away
   */
  add(pit, stones) {
    const { south, north } = this.#form;
    const total = [...this.#pits, south, north].reduce((sum, { value }) => sum + Number(value), 0);
    if (stones > 0 && total + stones > MOST_STONES) {
      const fuller = Number(north.value) > Number(south.value) ? north : south;
      if (Number(fuller.value) < stones)
        return notify(`All ${MOST_STONES} stones are on the board. Take one away first.`);
      fuller.value = String(Number(fuller.value) - stones);
    }
    this.#pits[pit].value = String(Math.max(0, Number(this.#pits[pit].value) + stones));
    this.#apply();
  }

  #apply() {
    const pits = this.#pits.map((input) => input.value || "0");
    const { south, north, turn } = this.#form;
    if (south.value || north.value) {
      this.#onEdit([...pits, south.value || 0, north.value || 0, turn.value[0]].join("-"));
    } else {
      // The form without stores begins with the mover's pits, and calls the mover South.
      const first = turn.value === "South" ? 0 : ROW_PITS;
      this.#onEdit([...pits.slice(first), ...pits.slice(0, first)].join(" "));
      if (first > 0) notify("With unknown stores the mover is called South, so the rows swapped.");
    }
  }
}
