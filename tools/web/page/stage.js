// What the views share: the board, the words above it, its buttons and the move list.
import { Board } from "./board.js";
import { byId, write } from "./dom.js";
import { MoveList } from "./move_list.js";
import { RecentMoves } from "./recent_moves.js";
import { addressOf } from "./timeline.js";
import { capitalised } from "./words.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

/**
 * What a view wants shown. Without a timeline or a headline, it is waiting for its board.
 * @typedef {object} Scene
 * @property {Timeline} [timeline]
 * @property {string} [headline]
 * @property {string} [detail]
 * @property {import("./api.js").MoveWorth[]} [worths] to show on their pits
 * @property {string | null} [suggested] the letter of a pit to ring
 * @property {boolean} [everyPit] whether all pits can be chosen, and not only the legal moves
 * @property {Record<string, { text?: string, idle?: boolean }>} [buttons] by id; others are hidden
 * @property {number} [firstNumber] of the first move
 * @property {import("./api.js").ReviewedMove[]} [reviewed]
 * @property {() => void} [next] a change of state that is due, such as the computer's move
 */

/** @typedef {{ headline: string, error: import("./api.js").RequestError }} Failure */

const SCENE_BUTTONS = ["go", "hint", "take-back", "play-on"];

/** @type {(shown: Timeline, next: Timeline) => boolean} */
const isOneNewMove = (shown, next) =>
  next.game !== shown.game &&
  next.cursor === shown.cursor + 1 &&
  next.game.frames[shown.cursor].position === shown.frame.position;

export class Stage {
  #board;
  #moveList;
  #recent = new RecentMoves();
  /** @type {{ view: string, timeline: Timeline, names: string } | undefined} */
  #shown;
  /** @type {string | undefined} the view whose words stand above its own board */
  #inStep;
  /** @type {AbortController | undefined} */
  #animation;
  #onRest;

  /**
   * @param {(pit: number, event: MouseEvent) => void} onPit
   * @param {(cursor: number) => void} onStep
   * @param {() => void} onRest when the stones of a move have landed
   */
  constructor(onPit, onStep, onRest) {
    this.#board = new Board(byId("board"), onPit);
    this.#moveList = new MoveList(onStep);
    this.#onRest = onRest;
  }

  get moving() {
    return Boolean(this.#animation);
  }

  /**
   * @param {Scene} scene
   * @param {{ name: string, names: import("./words.js").Names, near: import("./api.js").Side }} view
   * @param {Failure} [failure] which overrules the scene's words, as they lack an answer
   */
  draw(scene, view, failure) {
    const { timeline } = scene;
    this.#board.face(view.near);
    this.#recent.board.face(view.near);
    // Until the next board is here, the last one stays, together with its words.
    const lingers = !timeline && !scene.headline && !failure && this.#inStep === view.name;
    document.body.toggleAttribute("data-stale", !timeline);
    if (lingers) return;
    this.#inStep = timeline && !failure ? view.name : undefined;

    write("headline", failure?.headline ?? scene.headline ?? "Loading…");
    write("detail", failure ? capitalised(failure.error.message) : (scene.detail ?? ""));
    byId("status").classList.toggle("over", Boolean(timeline?.frame.ending) && !failure);
    for (const id of SCENE_BUTTONS) {
      const button = scene.buttons?.[id];
      byId(id).hidden = !button;
      byId(id).ariaDisabled = String(Boolean(button?.idle));
      if (button?.text) write(id, button.text);
    }
    if (!timeline) return;

    this.#drawBoard(timeline, scene, view);
    this.#moveList.draw(timeline, scene.firstNumber, scene.reviewed);
    for (const id of ["first", "back"]) byId(id).ariaDisabled = String(timeline.cursor === 0);
    for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(timeline.atEnd);
    byId("play-from-here").setAttribute("href", addressOf("play", timeline.line));
    byId("explore-here").setAttribute("href", addressOf("explore", timeline.line));
  }

  /** Scrolls, if need be, until both the words and the board can be seen. */
  reveal() {
    const { top } = byId("status").getBoundingClientRect();
    if (top < 0 || byId("board").getBoundingClientRect().bottom > innerHeight)
      scrollBy(0, Math.floor(top));
  }

  /**
   * @param {Timeline} timeline
   * @param {Scene} scene
   * @param {{ name: string, names: import("./words.js").Names }} view
   */
  #drawBoard(timeline, scene, { name, names }) {
    const last = this.#shown;
    const shown = { view: name, timeline, names: JSON.stringify(names) };
    this.#shown = shown;
    const ply = timeline.game.plies[timeline.cursor - 1];
    const same = last?.timeline.game === timeline.game && last.timeline.cursor === timeline.cursor;
    if (!same || last.names !== shown.names) {
      this.#animation?.abort();
      this.#animation = undefined;
      this.#recent.draw(timeline, names);
      if (last?.view === name && isOneNewMove(last.timeline, timeline)) {
        this.#board.draw(last.timeline, names);
        this.#animate(ply);
      }
    }
    if (this.moving) return;
    this.#board.draw(timeline, names, ply?.pit, scene.everyPit);
    this.#board.annotate(scene.worths ?? [], scene.suggested);
  }

  /** @param {import("./api.js").Ply} ply */
  async #animate(ply) {
    const { signal } = (this.#animation = new AbortController());
    try {
      await this.#board.animate(ply, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) {
        this.#animation = undefined;
        this.#onRest();
      }
    }
  }
}
