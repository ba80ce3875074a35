// The numbered moves of a game, two to a line as in a record.
import { button, byId, html } from "./dom.js";

export class MoveList {
  #list = byId("moves");
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {import("./api.js").Game | undefined} */
  #game;
  #onStep;

  /** @param {(cursor: number) => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
  }

  /** @param {import("./timeline.js").Timeline} timeline */
  draw({ game, cursor }) {
    // Within one game the buttons stay, and so do the focus and the marks of a review.
    if (game !== this.#game) this.#rebuild(game);
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#buttons[cursor - 1];
    current?.setAttribute("aria-current", "step");
    this.#list.scrollTop = (current?.offsetTop ?? 0) - this.#list.clientHeight / 2;
  }

  /** @param {import("./api.js").ReviewedMove[]} reviewed from the first move on */
  markMistakes(reviewed) {
    reviewed.forEach(({ mistake }, ply) => {
      const move = this.#buttons[ply];
      if (!mistake || move.className) return;
      move.className = mistake;
      move.ariaLabel = `${move.textContent}, ${mistake} mistake`;
      move.append(mistake === "proved" ? " ??" : " ?");
    });
  }

  /** @param {import("./api.js").Game} game */
  #rebuild(game) {
    this.#game = game;
    this.#buttons = game.plies.map((ply, index) => button(ply.text, () => this.#onStep(index + 1)));
    this.#list.replaceChildren();
    for (let ply = 0; ply < this.#buttons.length; ply += 2) {
      this.#list.append(html("li", {}, ...this.#buttons.slice(ply, ply + 2)));
    }
  }
}
