// Every game that was played in this browser. Each has a key of its own, so that no tab can write
// over another's, and none is dropped unless the user removes it.
import { newGame, newId, startsAtOpening } from "./state.js";
import { fits, localKeys, recall, remember } from "./storage.js";

/** @typedef {import("./state.js").KeptGame} KeptGame */

const KEY = "game.";
// A move and the reply to it. What is replaced of more than that is a game in its own right.
const TAKEBACK_PLIES = 2;

const ANY_GAME = newGame({});

/** @type {(value: unknown) => value is KeptGame} */
export const isGame = (value) => fits(value, ANY_GAME);

/** @type {(old: KeptGame, game: KeptGame, replaced: number) => boolean} */
const continues = (old, game, replaced) =>
  game.moves.startsWith(old.moves.slice(0, Math.max(0, old.moves.length - replaced)));

export class KeptGames {
  /** @type {Map<string, KeptGame>} as this tab last saw them */
  #stored = new Map();
  /** @type {Map<string, KeptGame>} those that storage did not take */
  #unstored = new Map();

  /** Reads the games at the start, and later catches up with other tabs. */
  reread() {
    const games = localKeys(KEY).map((key) => recall("localStorage", key));
    this.#stored = new Map(games.filter(isGame).map((game) => [game.id, game]));
  }

  /** The latest first. */
  get all() {
    return [...new Map([...this.#stored, ...this.#unstored]).values()].sort(
      (a, b) => b.played - a.played,
    );
  }

  get allAreStored() {
    return this.#unstored.size === 0;
  }

  /** @param {string} id */
  find(id) {
    return this.#unstored.get(id) ?? this.#stored.get(id);
  }

  /**
   * Keeps the game as it is now. If that would lose moves, what it was is kept beside it.
   * @param {KeptGame} game
   */
  keep(game) {
    const old = this.#unstored.get(game.id) ?? recall("localStorage", KEY + game.id);
    if (isGame(old) && !continues(old, game, 0)) {
      const wasSeen = old.moves === this.find(game.id)?.moves;
      const takenBack = wasSeen && !old.score && continues(old, game, TAKEBACK_PLIES);
      this.#write({ ...old, id: newId(), cursor: old.moves.length, takenBack });
    }
    if (game.moves || !startsAtOpening(game)) this.#write(game);
  }

  /** @param {string} id */
  remove(id) {
    this.#stored.delete(id);
    this.#unstored.delete(id);
    remember("localStorage", KEY + id, null);
  }

  /** @param {KeptGame} game */
  #write(game) {
    this.#unstored.delete(game.id);
    const games = remember("localStorage", KEY + game.id, game) ? this.#stored : this.#unstored;
    games.set(game.id, game);
  }
}

/** The one game that the page of version 1.0.0 kept, which is taken over once. */
export function gameOfVersion1() {
  const kept = recall("localStorage", "game");
  if (!fits(kept?.query, { position: "", rules: "" })) return undefined;
  const [start, moves = ""] = kept.query.position.split(" moves ");
  const line = { rules: kept.query.rules, start, moves, cursor: Number(kept.cursor) || 0 };
  const game = newGame(recall("localStorage", "settings") ?? {}, line);
  for (const key of ["game", "settings"]) remember("localStorage", key, null);
  return game;
}
