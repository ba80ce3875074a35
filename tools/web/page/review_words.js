// What a review says of a whole game, and of one move.
import { RULE_NAMES, SIDES, counted, endingOf, inNames } from "./words.js";

/** @typedef {import("./api.js").Replay} Replay */
/** @typedef {import("./api.js").ReviewedMove} ReviewedMove */
/** @typedef {import("./words.js").Names} Names */

const BETTER_LINE_PLIES = 10;

/** @param {Replay} replay */
export function warningsOf({ game, fault, doubt }) {
  const rules = `It is reviewed by ${RULE_NAMES[game.rules]} rules; the form chooses others.`;
  return [doubt && `Warning: ${doubt} ${rules}`, fault && `The record stops early: ${fault}`]
    .filter(Boolean)
    .join("\n");
}

/** @type {(replay: Replay, reviewed: ReviewedMove[], names: Names) => string} */
export function summaryOf({ game }, reviewed, names) {
  const tallies = SIDES.map((side) => {
    const own = reviewed.filter((_, ply) => game.plies[ply].side === side);
    const count = (/** @type {string} */ kind) =>
      own.filter(({ mistake }) => mistake === kind).length;
    return `${names[side]}: ${counted(count("proved"), "proved mistake")}, ${count("estimated")} likely.`;
  });
  const done = `${reviewed.length} of ${counted(game.plies.length, "move")} reviewed, by ${RULE_NAMES[game.rules]} rules.`;
  return [done, ...tallies].join("\n");
}

/**
 * @param {import("./timeline.js").Timeline} timeline
 * @param {Replay} replay
 * @param {ReviewedMove[]} reviewed
 * @param {Names} names
 */
export function commentOn(timeline, replay, reviewed, names) {
  const { game, cursor, atEnd } = timeline;
  const ply = game.plies[cursor - 1];
  if (!ply) {
    const detail = warningsOf(replay) || "Step through the game, or click the graph.";
    return { headline: `${names.South} – ${names.North}`, detail };
  }
  const review = reviewed[cursor - 1];
  const ending = endingOf(timeline, names);
  if (atEnd && ending && !review?.mistake) return ending;

  const move = `${replay.first_number + Math.floor((cursor - 1) / 2)}. ${ply.text}`;
  const end = ending ? ` ${ending.detail}${atEnd ? "" : " The players went on."}` : "";
  if (!review) return { headline: move, detail: `Not reviewed yet.${end}` };
  const after = `${ply.side} ${review.after.words}.`;
  if (!review.mistake) return { headline: move, detail: inNames(after, names) + end };
  const kind = review.mistake === "proved" ? "a proved" : "a likely";
  const cost = `${review.exact ? "" : "about "}${counted(review.loss, "stone")}`;
  const better = review.better?.slice(0, BETTER_LINE_PLIES).join(" ");
  return {
    headline: `${move} is ${kind} mistake, costing ${cost}`,
    detail:
      inNames(`After it ${after} With ${better}, ${ply.side} ${review.before.words}.`, names) + end,
  };
}
