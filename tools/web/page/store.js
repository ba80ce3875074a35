// The one owner of the state. Every change is stored before anything is drawn or sent, so a reload
// or a failed request can lose nothing that was applied.
import { KeptGames, gameOfVersion1, isGame } from "./kept_games.js";
import { firstState } from "./state.js";
import { fits, recall, remember } from "./storage.js";

/** @typedef {import("./state.js").State} State */

/** Each tab has its own state. A new tab begins with these parts of the one that was used last. */
const INHERITED = ["play", "practice", "review"];

export class Store {
  /** @type {Readonly<State>} */
  state = firstState();
  #games = new KeptGames();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    for (const [part, first] of Object.entries(this.state)) {
      const stored = recall("sessionStorage", part) ?? recall("localStorage", part);
      if ((part === "play" && !isGame(stored?.game)) || !fits(stored, first)) continue;
      this.state = { ...this.state, [part]: stored };
      remember("sessionStorage", part, stored);
    }
    const game = gameOfVersion1();
    if (game) this.patch("play", { game });
    this.#followOtherTabs();
    // The tab may have a game that the shared storage had no room for.
    if (this.state.play.game !== this.#games.find(this.state.play.game.id))
      this.#games.keep(this.state.play.game);
    // A tab that was asleep has heard nothing.
    for (const event of ["storage", "pageshow", "focus"])
      addEventListener(event, () => this.#followOtherTabs());
  }

  /** @returns {Pick<KeptGames, "all" | "allAreStored" | "find">} */
  get games() {
    return this.#games;
  }

  /**
   * @template {keyof State} Part
   * @param {Part} part
   * @param {Partial<State[Part]>} changes
   */
  patch(part, changes) {
    const { game } = this.state.play;
    this.#set(part, changes);
    if (this.state.play.game !== game) this.#games.keep(this.state.play.game);
    if (INHERITED.includes(part)) remember("localStorage", part, this.state[part]);
  }

  /**
   * The game that was open stays among the earlier ones.
   * @param {import("./state.js").KeptGame} game
   * @param {import("./state.js").Wish} wish
   */
  openGame(game, wish = "") {
    this.patch("play", { game, draft: {}, wish });
  }

  /** @param {string} id */
  removeGame(id) {
    this.#games.remove(id);
    this.#onChange();
  }

  /**
   * @template {keyof State} Part
   * @param {Part} part
   * @param {Partial<State[Part]>} changes
   */
  #set(part, changes) {
    this.state = { ...this.state, [part]: { ...this.state[part], ...changes } };
    if (!remember("sessionStorage", part, this.state[part])) remember("sessionStorage", part, null);
    this.#onChange();
  }

  /** A game that is open in two tabs is one game. The computer answers in the tab that moved. */
  #followOtherTabs() {
    this.#games.reread();
    const { game: own, wish } = this.state.play;
    const kept = this.#games.find(own.id);
    const game = kept && kept.played >= own.played ? kept : own;
    const moved = game.moves !== own.moves || game.cursor !== own.cursor;
    this.#set("play", { game, wish: moved ? "hold" : wish });
  }
}
