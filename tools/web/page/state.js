// All that the page knows of the user's work. It is plain data, and only the Store changes it.
import { lineFrom } from "./timeline.js";
import { LETTERS, namesAgainstComputer } from "./words.js";

/** @typedef {import("./api.js").Side} Side */
/** @typedef {import("./timeline.js").Line} Line */

/**
 * What the form of Play chooses.
 * @typedef {object} Settings
 * @property {string} opponent "computer", "person", or "advise" for a game on a real board
 * @property {Side} side the user's, against the computer
 * @property {string} level
 * @property {string} wait not empty if the computer moves only on Go
 * @property {string} stones a pit
 * @property {string} rules
 * @property {string} south a player's name, or empty
 * @property {string} north
 */

/**
 * @typedef {object} Particulars
 * @property {string} id
 * @property {Side} near whose row is at the bottom
 * @property {number} played the time of its last move
 * @property {boolean} takenBack whether it is only what a takeback replaced
 * @property {number[] | null} score South's and North's, once it is over; empty if not known
 */
/** @typedef {Line & Settings & Particulars} KeptGame */

/**
 * What was asked for at the place that is shown: a hint; that the computer move, move at once, or
 * not move until Go.
 * @typedef {"" | "hint" | "go" | "hurry" | "hold"} Wish
 */

/** @typedef {Line & { goal: string, excusedFrom: number | null }} Exercise */

/**
 * @typedef {object} State
 * @property {{ game: KeptGame, draft: Partial<Settings>, wish: Wish }} play
 *   `draft` is where the form differs from the game
 * @property {{ line: Line, chosenRules: string, pasted: string | null, editor: import("./editor.js").Edit | null }} explore
 *   `pasted` is text in the field that has not been shown yet
 * @property {{ exercise: Exercise | null, goal: string, stones: string, rules: string }} practice
 * @property {{ id: string, record: string, game: string, rules: string, time: string }} review
 * @property {{ record: string | null, rules: string, time: string }} reviewForm
 *   its `record` is null while it is that of the review
 * @property {{ id: string, cursor: number, stopped: boolean, moves: import("./api.js").ReviewedMove[] }} findings
 *   of the review with that id
 * @property {{ rules: string }} tables
 * @property {Record<string, Side>} near by view
 */

/** Those that the server was started with. */
export const USUAL_RULES = document.documentElement.dataset.rules ?? "";

// Romein and Bal's example, which the tables that are solved in memory answer at once.
const FIRST_POSITION = "1-1-1-1-1-2-4-2-3-0-0-0-17-15-S";

// randomUUID is not to be had on a plain http address.
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(stones: string, first: Side) => string} */
export const openingOf = (stones, first) => `${stones}-`.repeat(LETTERS.length) + `0-0-${first[0]}`;

/** @type {(position: string) => string | undefined} the stones a pit, if it is an opening */
const stonesOfOpening = (position) => position.match(/^([1-4])-(?:\1-){11}0-0-[SN]$/)?.[1];

/** @param {Line} line */
export const startsAtOpening = ({ start }) => Boolean(stonesOfOpening(start));

/** @type {(game: Settings) => import("./words.js").Names} */
export function namesOf({ opponent, side, south, north }) {
  if (opponent === "computer") return namesAgainstComputer(side);
  return { South: south.trim() || "South", North: north.trim() || "North" };
}

/**
 * @param {Partial<Settings>} settings
 * @param {Line} [line] if it is not the opening
 * @returns {KeptGame}
 */
export function newGame(settings, line) {
  const { opponent = "computer", side = "South", level = "3", wait = "" } = settings;
  const { stones = "4", rules = USUAL_RULES, south = "", north = "" } = settings;
  return {
    ...{ opponent, side, level, wait, south, north },
    stones: (line && stonesOfOpening(line.start)) ?? stones,
    ...(line ?? lineFrom(openingOf(stones, "South"), rules)),
    id: newId(),
    near: opponent === "computer" ? side : "South",
    played: Date.now(),
    score: null,
    takenBack: false,
  };
}

/** @returns {State} in which empty rules stand for the server's */
export const firstState = () => ({
  play: { game: newGame({}), draft: {}, wish: "" },
  explore: {
    line: lineFrom(FIRST_POSITION, USUAL_RULES),
    chosenRules: USUAL_RULES,
    pasted: null,
    editor: null,
  },
  practice: { exercise: null, goal: "win", stones: "8", rules: "" },
  review: { id: "", record: "", game: "1", rules: "", time: "" },
  reviewForm: { record: null, rules: "", time: "100ms" },
  findings: { id: "", cursor: 0, stopped: false, moves: [] },
  tables: { rules: "" },
  near: { explore: "South", practise: "South", review: "South" },
});
