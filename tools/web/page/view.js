// What the views have in common. A view keeps nothing itself: `present` draws it from the state and
// the facts, and its other methods are inputs, which change the state or throw a Refusal.
import { askGame } from "./api.js";
import { byId } from "./dom.js";
import { Refusal } from "./inputs.js";
import { Timeline, queryOfWhole } from "./timeline.js";
import { LETTERS, ROW_PITS, SIDES, SIDE_NAMES, inNames, other } from "./words.js";

/** @typedef {import("./timeline.js").Line} Line */

/**
 * A pit that the user chose. A key names no side, and means that of the player to move.
 * @typedef {{ column: number, side?: import("./api.js").Side, shift?: boolean }} Choice
 */

/**
 * @typedef {object} Context
 * @property {import("./store.js").Store} store
 * @property {import("./facts.js").Facts} facts
 * @property {import("./inputs.js").Inputs} inputs
 */

/** @type {(choice: Choice, mover: import("./api.js").Side) => string} */
export const letterOf = ({ column, side }, mover) =>
  LETTERS[SIDES.indexOf(side ?? mover) * ROW_PITS + column];

export class View {
  /**
   * @param {string} name as in the address
   * @param {Context} context
   */
  constructor(name, { store, facts, inputs }) {
    this.name = name;
    this.store = store;
    this.facts = facts;
    this.inputs = inputs;
  }

  /**
   * Draws the view's own panels, and says what the stage is to show.
   * @returns {import("./stage.js").Scene}
   */
  present() {
    return {};
  }

  get address() {
    return `#${this.name}`;
  }

  get names() {
    return SIDE_NAMES;
  }

  get near() {
    return this.store.state.near[this.name] ?? "South";
  }

  /** @type {(query: import("./api.js").Query) => Promise<void>} */
  async followLink() {}

  /**
   * The board that an input is about, once the server has replayed it and any edit of it is closed.
   * @returns {Promise<Timeline>}
   */
  async settledTimeline() {
    throw new Refusal("This view has no board.");
  }

  /** @type {(choice: Choice) => Promise<void>} */
  async sow() {}

  /** @type {(cursor: number) => void} */
  setCursor() {}

  /** @type {(timeline: Timeline) => boolean} whether undo and redo stop there */
  restsAt() {
    return true;
  }

  async go() {
    throw new Refusal("Go has no use in this view.");
  }

  async hint() {
    throw new Refusal("This view gives no hints.");
  }

  turn() {
    this.store.patch("near", { [this.name]: other(this.near) });
  }

  /** @param {number} cursor */
  async stepTo(cursor) {
    this.setCursor((await this.settledTimeline()).at(cursor).cursor);
  }

  /** @param {number} direction */
  async stepBy(direction) {
    const from = await this.settledTimeline();
    const next = from.at(from.cursor + direction);
    await this.stepTo(next.cursor + (this.restsAt(next) ? 0 : direction));
  }

  /**
   * @param {Line} line
   * @param {string} [failure]
   */
  peekTimeline(line, failure) {
    const game = this.facts.peek(askGame(queryOfWhole(line), failure));
    return game && new Timeline(game, line.cursor);
  }

  /** @param {Line} line */
  async getTimeline(line) {
    return (await this.readTimeline(queryOfWhole(line))).at(line.cursor);
  }

  /** @param {import("./api.js").Query} query a position in any notation, with any moves */
  async readTimeline(query) {
    return new Timeline(await this.facts.get(askGame(query)));
  }

  /** The same as `settledTimeline`, for an input that needs a move to be left. */
  async timelineInPlay() {
    const timeline = await this.settledTimeline();
    if (timeline.frame.ending) throw new Refusal("The game is over.");
    return timeline;
  }

  /**
   * Makes a button give an input, which is named by its text.
   * @param {string} id
   * @param {() => unknown} apply
   * @param {{ far?: boolean }} [kind]
   */
  onPress(id, apply, kind) {
    byId(id).onclick = () => this.inputs.add(byId(id).textContent?.trim() ?? id, apply, kind);
  }

  /**
   * The letter of the chosen pit. Throws a Refusal if it may not be sown.
   * @param {Timeline} timeline
   * @param {Choice} choice
   */
  legalMove({ frame: { turn, refusals, ending } }, choice) {
    const letter = letterOf(choice, turn);
    const refusal =
      choice.side === other(turn) && !ending
        ? `Pit ${letter} is in ${choice.side}'s row, and it is ${turn}'s move.`
        : refusals[choice.column];
    if (refusal) throw new Refusal(inNames(refusal, this.names));
    return letter;
  }
}
