// The names and numbers that several views write.
import { html } from "./dom.js";

/** The pits' letters, by number. */
export const LETTERS = "ABCDEFabcdef";
export const ROW_PITS = 6;

/** @type {import("./api.js").Side[]} */
export const SIDES = ["South", "North"];

/** @type {Record<string, string>} */
export const RULE_NAMES = { awari: "Awari", zodi: "Zodi", oware: "Oware Abapa" };

/** @param {import("./api.js").Side} side */
export const other = (side) => (side === "South" ? "North" : "South");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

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
