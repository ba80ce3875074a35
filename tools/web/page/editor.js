// The fields in which any position can be set up. The server judges whether they make one.
import { byId, html } from "./dom.js";
import { Refusal } from "./inputs.js";
import { LETTERS, ROW_PITS } from "./words.js";

/** @typedef {Record<string, string>} Fields the pits by letter, `south`, `north` and `turn` */
/** @typedef {{ fields: Fields, from: string }} Edit `from` is the position that it began with */

const MOST_STONES = 48;

export function makePitFields() {
  const labels = [...LETTERS].map((name) =>
    html("label", {}, name, html("input", { type: "number", min: 0, max: MOST_STONES, name })),
  );
  byId("editor-pits").append(...labels.slice(ROW_PITS).reverse(), ...labels.slice(0, ROW_PITS));
}

/** @type {(timeline: import("./timeline.js").Timeline) => Edit} */
export function editOf({ frame, game }) {
  const [south, north] = game.stores_known ? frame.stores.map(String) : ["", ""];
  const pits = [...LETTERS].map((letter, pit) => [letter, String(frame.pits[pit])]);
  const fields = { ...Object.fromEntries(pits), south, north, turn: frame.turn };
  return { fields, from: positionOf(fields) };
}

/** @param {Fields} fields */
export function positionOf(fields) {
  const { south, north, turn } = fields;
  const pits = [...LETTERS].map((letter) => fields[letter] || "0");
  if (south || north) return [...pits, south || 0, north || 0, turn[0]].join("-");
  // The form without stores begins with the mover's pits, and calls the mover South.
  const first = turn === "South" ? 0 : ROW_PITS;
  return [...pits.slice(first), ...pits.slice(0, first)].join(" ");
}

/** @type {(fields: Fields, valueOf: (pit: number) => string) => Fields} */
const withPits = (fields, valueOf) => ({
  ...fields,
  ...Object.fromEntries([...LETTERS].map((letter, pit) => [letter, valueOf(pit)])),
});

/** @type {(fields: Fields) => Fields} */
export const emptied = (fields) => withPits(fields, () => "0");

/** @type {(fields: Fields) => Fields} */
export const withRowsSwapped = (fields) => ({
  ...withPits(fields, (pit) => fields[LETTERS[(pit + ROW_PITS) % LETTERS.length]]),
  turn: "South",
});

/** @type {(fields: Fields) => number} */
const totalOf = (fields) =>
  [...LETTERS, "south", "north"].reduce((sum, name) => sum + Number(fields[name]), 0);

/**
 * The usual slip, to be told beside the fields, since the headline may be off the screen.
 * @param {Fields} fields
 */
export function excessOf(fields) {
  const total = totalOf(fields);
  return total > MOST_STONES
    ? `That is ${total} stones with the stores, and a game has ${MOST_STONES}.`
    : "";
}

/**
 * Where all stones are in use, one is taken from the fuller store.
 * @param {Fields} fields
 * @param {string} letter
 * @param {number} stones negative to take some away
 * @returns {Fields}
 */
export function withStones(fields, letter, stones) {
  const count = Number(fields[letter]) + stones;
  if (count < 0) throw new Refusal(`Pit ${letter} is empty.`);
  const changed = { ...fields, [letter]: String(count) };
  if (stones < 0 || totalOf(changed) <= MOST_STONES) return changed;
  const fuller = Number(fields.north) > Number(fields.south) ? "north" : "south";
  if (Number(fields[fuller]) < stones)
    throw new Refusal(`All ${MOST_STONES} stones are on the board. Take one away first.`);
  return { ...changed, [fuller]: String(Number(fields[fuller]) - stones) };
}
