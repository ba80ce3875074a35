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

  /**
   * @param {import("./timeline.js").Timeline} timeline
   * @param {number} firstNumber
   * @param {import("./api.js").ReviewedMove[]} reviewed from the first move on
   */
  draw({ game, cursor }, firstNumber = 1, reviewed = []) {
    // Within one game the buttons stay, and so does the focus.
    if (game !== this.#game) this.#rebuild(game);
    this.#list.style.counterReset = `move ${firstNumber - 1}`;
    this.#buttons.forEach((move, ply) => {
      const [{ text }, mistake] = [game.plies[ply], reviewed[ply]?.mistake ?? ""];
      if (move.className === mistake) return;
      move.className = mistake;
      move.ariaLabel = mistake ? `${text}, ${mistake} mistake` : null;
      move.textContent = text + { proved: " ??", estimated: " ?", "": "" }[mistake];
    });

    const current = this.#buttons[cursor - 1];
    const marked = this.#list.querySelector("[aria-current]") ?? undefined;
    if (current === marked) return;
    marked?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    this.#list.scrollTop = (current?.offsetTop ?? 0) - this.#list.clientHeight / 2;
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
