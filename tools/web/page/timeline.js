// A line is what the page keeps of a game. A timeline is what the server makes of a line.

/**
 * @typedef {object} Line
 * @property {string} rules
 * @property {string} start a position
 * @property {string} moves a letter each
 * @property {number} cursor how many of them have been played on the board that is shown
 */

/** @type {(start: string, rules: string) => Line} */
export const lineFrom = (start, rules) => ({ rules, start, moves: "", cursor: 0 });

/**
 * The game up to a ply, as the API and the address take it.
 * @param {Line} line
 * @param {number} plies
 */
export function queryOf({ rules, start, moves, cursor }, plies = cursor) {
  return { position: start + (plies ? ` moves ${moves.slice(0, plies)}` : ""), rules };
}

/** @type {(line: Line) => import("./api.js").Query} */
export const queryOfWhole = (line) => queryOf(line, line.moves.length);

/** @type {(view: string, line: Line) => string} */
export const addressOf = (view, line) => `#${view}?${new URLSearchParams(queryOf(line))}`;

/**
 * Plays on from the cursor, in place of whatever followed it.
 * @template {Line} T
 * @param {T} line
 * @param {string} more
 * @param {number} shown how many of them to play now; the rest can be stepped through
 * @returns {T}
 */
export function playedOn(line, more, shown = 1) {
  return { ...line, moves: line.moves.slice(0, line.cursor) + more, cursor: line.cursor + shown };
}

/** A game as the server has replayed it, and the place in it that is shown. It never changes. */
export class Timeline {
  /**
   * @param {import("./api.js").Game} game
   * @param {number} cursor how many of its plies have been played
   */
  constructor(game, cursor = game.plies.length) {
    this.game = game;
    this.cursor = Math.max(0, Math.min(game.plies.length, cursor));
    this.frame = game.frames[this.cursor];
    this.atEnd = this.cursor === game.plies.length;
  }

  /** @param {number} cursor */
  at(cursor) {
    return new Timeline(this.game, cursor);
  }

  /** The mover's store less the opponent's, or 0 where they are unknown. */
  get lead() {
    const [south, north] = this.game.stores_known ? this.frame.stores : [0, 0];
    return this.frame.turn === "South" ? south - north : north - south;
  }

  /** @returns {Line} up to the cursor */
  get line() {
    const { frames, plies, rules } = this.game;
    // A record may go on through an ending, which a position with moves cannot.
    const first = frames.slice(0, this.cursor).some((frame) => frame.ending) ? this.cursor : 0;
    const moves = plies
      .slice(first, this.cursor)
      .map((ply) => ply.move)
      .join("");
    return { rules, start: frames[first].position, moves, cursor: moves.length };
  }
}
