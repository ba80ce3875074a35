// The names and numbers that several views write.
import { html } from "./dom.js";

/** The pits' letters, by number. */
export const LETTERS = "ABCDEFabcdef";
export const ROW_PITS = 6;

/** @type {import("./api.js").Side[]} */
export const SIDES = ["South", "North"];

/** @type {Record<string, string>} */
export const RULE_NAMES = { awari: "Awari", zodi: "Zodi", oware: "Oware Abapa" };

/** @typedef {Record<import("./api.js").Side, string>} Names */

/** @type {Names} */
export const SIDE_NAMES = { South: "South", North: "North" };

/** @type {(human: import("./api.js").Side) => Names} */
export const namesAgainstComputer = (human) => ({
  ...SIDE_NAMES,
  [human]: "You",
  [other(human)]: "Computer",
});

/** @param {import("./api.js").Side} side */
export const other = (side) => (side === "South" ? "North" : "South");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A message may begin with a path, which must stay as it is.
 * @param {string} text
 */
export const capitalised = (text) =>
  text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));

const SIDE_IN_TEXT = /\b(South|North)\b(?:('s)|( at least| at best| about)? (has|is|\w+s)\b)?/g;
/** @type {Record<string, string>} */
const IRREGULAR_VERBS = { has: "have", is: "are" };

/**
 * Puts the players into sentences about South and North: "South has no move, so North takes what is
 * left" becomes "You have no move, so the computer takes what is left".
 * @param {string} text in which a verb comes directly after its subject
 * @param {Names} names
 */
export function inNames(text, names) {
  return text.replace(SIDE_IN_TEXT, (phrase, side, possessive, adverb = "", verb, at) => {
    const name = names[side === "South" ? "South" : "North"];
    const rest = phrase.slice(side.length);
    const opensSentence = at === 0 || text[at - 2] === ".";
    if (name === "Computer") return `${opensSentence ? "The" : "the"} computer${rest}`;
    if (name !== "You") return name + rest;
    const you = opensSentence ? "You" : "you";
    if (verb) return `${you}${adverb} ${IRREGULAR_VERBS[verb] ?? verb.slice(0, -1)}`;
    return possessive ? `${you}r` : you;
  });
}

/**
 * Such as "You win 25–23".
 * @param {number[]} score South's and North's
 * @param {Names} names
 */
export function verdictOf([south, north], names) {
  const verdict = south === north ? "A draw," : `${south > north ? "South" : "North"} wins`;
  return inNames(`${verdict} ${Math.max(south, north)}–${Math.min(south, north)}`, names);
}

/**
 * Who won and why, if the game is over.
 * @param {import("./timeline.js").Timeline} timeline
 * @param {Names} names
 */
export function endingOf({ frame: { ending }, game }, names) {
  if (!ending) return undefined;
  if (!game.stores_known)
    return { headline: "The game is over", detail: inNames(ending.text, names) };
  // The second sentence gives the score, as the headline does.
  const [why] = ending.text.split(/(?<=\.) /);
  return { headline: verdictOf(ending.score, names), detail: inNames(why, names) };
}

/**
 * A value, marked if it is an estimate.
 * @param {import("./api.js").Worth} worth
 * @param {number} lead to add to it
 */
export const figure = (worth, lead = 0) =>
  `${worth.exact ? "" : "≈"}${signed(lead + worth.estimate)}`;

/**
 * The mover's final margin as a badge, coloured only by a result that is proved.
 * @param {import("./api.js").Worth} worth
 * @param {number} lead the mover's so far
 */
export function badge(worth, lead) {
  const classes = `worth ${worth.exact ? "exact" : "estimate"} ${worth.result ?? ""}`;
  return html("span", { class: classes }, figure(worth, lead));
}
