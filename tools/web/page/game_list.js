// The earlier games, of which the latest few are shown unless all are asked for. What
// takebacks have replaced is only among all.
import { button, byId, html, redraw } from "./dom.js";
import { namesOf } from "./state.js";
import { RULE_NAMES, counted, verdictOf } from "./words.js";

/** @typedef {import("./state.js").KeptGame} KeptGame */

const USUALLY_SHOWN = 5;

export class GameList {
  #showsAll = false;
  #store;
  #actions;

  /**
   * @param {import("./store.js").Store} store
   * @param {Record<string, (game: KeptGame) => void>} actions by the text of their buttons
   */
  constructor(store, actions) {
    this.#store = store;
    this.#actions = actions;
    byId("all-games").onclick = () => {
      this.#showsAll = !this.#showsAll;
      this.draw();
    };
  }

  draw() {
    const { games, state } = this.#store;
    const earlier = games.all.filter(({ id }) => id !== state.play.game.id);
    const few = earlier.filter((game) => !game.takenBack).slice(0, USUALLY_SHOWN);
    const shown = this.#showsAll ? earlier : few;
    byId("games").hidden = shown.length === 0 && earlier.length > 0;
    redraw(byId("games"), shown, () => shown.map((game) => this.#entryOf(game)));
    byId("all-games").hidden = earlier.length === few.length;
    byId("all-games").textContent = this.#showsAll ? "Show fewer" : `Show all ${earlier.length}`;
    byId("storage-warning").hidden = games.allAreStored;
  }

  /** @param {KeptGame} game */
  #entryOf(game) {
    const names = namesOf(game);
    const when = new Date(game.played).toLocaleString("en-GB", {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const facts = [RULE_NAMES[game.rules], counted(game.moves.length, "move"), when];
    const result = game.score?.length
      ? verdictOf(game.score, names)
      : game.takenBack && "Taken back";
    const buttons = Object.entries(this.#actions).map(([text, action]) =>
      button(text, () => action(game), { class: "link" }),
    );
    return html(
      "li",
      {},
      html("p", {}, html("b", {}, `${names.South} – ${names.North}`), result ? ` · ${result}` : ""),
      html("p", { class: "muted" }, facts.join(" · ")),
      html("div", { class: "links" }, ...buttons),
    );
  }
}
