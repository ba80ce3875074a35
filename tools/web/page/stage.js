// What the views share: the board, the lines above and below it, its buttons and the move list.
import { Board } from "./board.js";
import { announce, byId, html } from "./dom.js";
import { MoveList } from "./move_list.js";
import { notify } from "./task.js";
import { addressOf } from "./timeline.js";
import { LETTERS, ROW_PITS, SIDES, counted, other } from "./words.js";

/** @typedef {import("./api.js").Side} Side */
/** @typedef {import("./timeline.js").Timeline} Timeline */

/**
 * One of the page's views. While it is shown, the stage passes it what the user does.
 * @typedef {object} View
 * @property {(parameters: URLSearchParams, signal: AbortSignal) => Promise<void>} enter
 * @property {(pit: number, shift: boolean) => void} [pit]
 * @property {(timeline: Timeline) => void} [step] to another place in the game that is shown
 * @property {(timeline: Timeline) => boolean} [restsAt] whether undo and redo stop there
 * @property {() => void} [go]
 * @property {() => void} [hint]
 */

/** @type {Record<Side, string>} */
export const SIDE_NAMES = { South: "South", North: "North" };

/** @param {Side} human */
export const namesAgainstComputer = (human) => ({
  ...SIDE_NAMES,
  [human]: "You",
  [other(human)]: "Computer",
});

/** @type {Record<string, string>} */
const BUTTON_KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  g: "go",
  h: "hint",
  t: "turn",
};

export class Stage {
  /** @type {View | undefined} */
  view;
  /** @type {Timeline | undefined} */
  timeline;
  names = SIDE_NAMES;
  board = new Board(byId("board"), (pit, event) => this.view?.pit?.(pit, event.shiftKey));
  moveList = new MoveList((cursor) => this.stepTo(cursor));
  #before = new Board(byId("board-before"));
  /** @type {Side} */
  #near = "South";

  constructor() {
    const actions = {
      first: () => this.stepTo(0),
      back: () => this.#stepBy(-1),
      forward: () => this.#stepBy(1),
      last: () => this.stepTo(Infinity),
      go: () => this.view?.go?.(),
      hint: () => this.view?.hint?.(),
      turn: () => this.face(other(this.#near)),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id).onclick = () => byId(id).ariaDisabled !== "true" && action();
    }
    document.addEventListener("keydown", (event) => this.#onKey(event));
    this.face(this.#near);
  }

  /** @param {Side} near */
  face(near) {
    this.#near = near;
    this.board.face(near);
    this.#before.face(near);
  }

  /** @param {Timeline} timeline */
  show(timeline) {
    this.timeline = timeline;
    const { cursor, game, frame, atEnd } = timeline;
    this.board.draw(timeline, this.names, game.plies[cursor - 1]?.pit);
    this.moveList.draw(timeline);
    this.#showRecentMoves(timeline);
    const idle = {
      first: cursor === 0,
      back: cursor === 0,
      forward: atEnd,
      last: atEnd,
      go: frame.ending,
      hint: frame.ending,
    };
    for (const [id, off] of Object.entries(idle)) byId(id).ariaDisabled = String(Boolean(off));
    byId("play-from-here").setAttribute("href", addressOf("play", timeline));
    byId("explore-here").setAttribute("href", addressOf("explore", timeline));
  }

  /**
   * The same, with the last move animated.
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   */
  async showMove(timeline, signal) {
    this.show(timeline);
    this.board.draw(timeline.at(timeline.cursor - 1), this.names);
    const ply = timeline.game.plies[timeline.cursor - 1];
    // If a later task cuts the animation short, the position must be there before that task starts.
    const finish = () => this.board.draw(timeline, this.names, ply.pit);
    signal.addEventListener("abort", finish);
    await this.board.animate(ply, signal);
    signal.removeEventListener("abort", finish);
    finish();
  }

  /**
   * @param {string} headline
   * @param {string} detail
   */
  say(headline, detail = "") {
    announce("headline", headline);
    announce("detail", detail);
    byId("status").classList.toggle("over", Boolean(this.timeline?.frame.ending));
  }

  /** Says who won and why, if the game is over. Returns whether it is. */
  sayEnding() {
    const ending = this.timeline?.frame.ending;
    if (!ending) return false;
    const [south, north] = ending.score;
    const winner = this.names[south > north ? "South" : "North"];
    const score = `${Math.max(south, north)}–${Math.min(south, north)}`;
    const verdict = south === north ? "A draw," : winner === "You" ? "You win" : `${winner} wins`;
    this.say(
      this.timeline?.game.stores_known ? `${verdict} ${score}` : "The game is over",
      ending.text,
    );
    return true;
  }

  /**
   * The letter of a pit that may be sown now. For any other, says why not.
   * @param {number} pit
   */
  legalMove(pit) {
    if (!this.timeline) return undefined;
    const { turn, refusals, ending } = this.timeline.frame;
    const owner = SIDES[Math.floor(pit / ROW_PITS)];
    const refusal =
      owner === turn || ending
        ? refusals[pit % ROW_PITS]
        : `Pit ${LETTERS[pit]} is ${owner}'s, and it is ${turn}'s move.`;
    if (!refusal) return LETTERS[pit];
    notify(refusal);
    return undefined;
  }

  /** @param {number} cursor */
  stepTo(cursor) {
    if (this.timeline) this.view?.step?.(this.timeline.at(cursor));
  }

  /** @param {number} direction */
  #stepBy(direction) {
    const next = this.timeline?.at(this.timeline.cursor + direction);
    if (next) this.stepTo(next.cursor + (this.view?.restsAt?.(next) === false ? direction : 0));
  }

  /** @param {Timeline} timeline */
  #showRecentMoves(timeline) {
    const { cursor, game } = timeline;
    const plies = game.plies.slice(Math.max(0, cursor - 2), cursor);
    const report = byId("report");
    const items = plies.map((ply) => {
      const capture = ply.captured ? ` and captured ${ply.captured}` : "";
      const words = `${this.names[ply.side]} sowed ${counted(ply.path.length, "stone")}${capture}`;
      return html("li", {}, html("b", {}, `${ply.text} `), words);
    });
    // A screen reader speaks what is added, so the move that it has spoken already stays put.
    const spoken = report.lastElementChild;
    if (items.length === 2 && spoken?.isEqualNode(items[0])) {
      spoken.previousElementSibling?.remove();
      report.append(items[1]);
    } else {
      report.replaceChildren(...items);
    }

    const last = plies.at(-1);
    byId("before").hidden = !last;
    if (!last) return;
    const before = timeline.at(cursor - 1);
    this.#before.draw(before, this.names, last.pit);
    byId("board-before").ariaLabel = `Pits A to f: ${before.frame.pits.join(", ")}`;
    byId("before-caption").textContent = `The board before ${last.text}`;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const typing = /** @type {Element} */ (event.target).closest(
      "input:not([type=checkbox]), select, textarea, dialog",
    );
    if (typing || event.ctrlKey || event.metaKey || event.altKey || byId("stage").hidden) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const column = [...LETTERS.slice(ROW_PITS)].indexOf(key);
    if (column >= 0 && this.timeline) {
      this.view?.pit?.(SIDES.indexOf(this.timeline.frame.turn) * ROW_PITS + column, event.shiftKey);
    } else if (key in BUTTON_KEYS) {
      byId(BUTTON_KEYS[key]).click();
    } else {
      return;
    }
    event.preventDefault();
  }
}
