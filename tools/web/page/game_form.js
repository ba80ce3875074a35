// The form of Play. It shows the settings of the game that is open, with the user's choices for the
// next one laid over them.
import { write } from "./dom.js";
import { Form } from "./form.js";
import { newGame, startsAtOpening } from "./state.js";
import { lineFrom } from "./timeline.js";

/** The settings that a game follows. All others are its own for good. */
const ADJUSTABLE = ["level", "wait"];

export class GameForm {
  #store;
  #inputs;
  #form;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./inputs.js").Inputs} inputs
   */
  constructor(store, inputs) {
    this.#store = store;
    this.#inputs = inputs;
    this.#form = new Form("play-form", inputs, {
      edit: (name, value) => this.#choose(name, value),
      submit: () => store.openGame(newGame(this.settings)),
    });
  }

  /** @returns {import("./state.js").Settings} */
  get settings() {
    const { game, draft } = this.#store.state.play;
    const { opponent, side, level, wait, stones, rules, south, north } = { ...game, ...draft };
    return { opponent, side, level, wait, stones, rules, south, north };
  }

  get #differs() {
    return Object.keys(this.#store.state.play.draft).length > 0;
  }

  draw() {
    this.#form.show(this.settings);
    this.#form.element.dataset.opponent = this.settings.opponent;
    write("draft-note", this.#differs ? "These choices are for the next new game." : "");
  }

  /**
   * At the start of a game the form and the board never differ. The computer holds its move, since
   * the form may not be filled in yet.
   */
  applyIfAtStart() {
    const { game, draft } = this.#store.state.play;
    if (game.cursor > 0 || !this.#differs) return;
    const keepsStart = !draft.stones && !startsAtOpening(game);
    const line = lineFrom(game.start, this.settings.rules);
    const next = newGame(this.settings, keepsStart ? line : undefined);
    if (keepsStart && !game.moves) next.id = game.id;
    if (!draft.side && !draft.opponent) next.near = game.near;
    this.#store.openGame(next, "hold");
    if (game.moves)
      this.#inputs.tell(
        "This is a new game, as the form has it. The other is under Earlier games.",
      );
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #choose(name, value) {
    const { game, draft } = this.#store.state.play;
    if (ADJUSTABLE.includes(name))
      return this.#store.patch("play", { game: { ...game, [name]: value } });
    const own = new Map(Object.entries(game));
    const choices = Object.entries({ ...draft, [name]: value });
    const differences = choices.filter(([key, choice]) => choice !== own.get(key));
    this.#store.patch("play", { draft: Object.fromEntries(differences) });
    this.applyIfAtStart();
  }
}
