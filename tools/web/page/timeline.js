import { getGame } from "./api.js";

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

  /**
   * @param {import("./api.js").Query} query a position, with any moves, and its rules
   * @param {AbortSignal} signal
   */
  static async load(query, signal) {
    return new Timeline(await getGame(query, signal));
  }

  /** @param {number} cursor */
  at(cursor) {
    return new Timeline(this.game, cursor);
  }

  get end() {
    return this.at(this.game.plies.length);
  }

  /** The mover's store less the opponent's, or 0 where they are unknown. */
  get lead() {
    const [south, north] = this.game.stores_known ? this.frame.stores : [0, 0];
    return this.frame.turn === "South" ? south - north : north - south;
  }

  /** The game up to the cursor, as the API and the address take it. */
  get query() {
    return this.#queryWith([]);
  }

  /**
   * Plays on from the cursor, in place of whatever followed it.
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  play(moves, signal) {
    return Timeline.load(this.#queryWith(moves), signal);
  }

  /** @param {string[]} more */
  #queryWith(more) {
    const { frames, plies, rules } = this.game;
    // A record may go on through an ending, which a position with moves cannot.
    const first = frames.slice(0, this.cursor).some((frame) => frame.ending) ? this.cursor : 0;
    const moves = [...plies.slice(first, this.cursor).map((ply) => ply.move), ...more].join("");
    return { position: frames[first].position + (moves && ` moves ${moves}`), rules };
  }
}

/**
 * The address of a view that shows this position.
 * @param {string} view
 * @param {Timeline} timeline
 */
export const addressOf = (view, timeline) => `#${view}?${new URLSearchParams(timeline.query)}`;
