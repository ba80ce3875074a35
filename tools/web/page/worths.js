// An answer in full: what each move is worth, the line of best play, and how far it can be trusted.
import { button, byId, html, redraw, write } from "./dom.js";
import { badge, figure } from "./words.js";

/** @typedef {import("./api.js").Answer} Answer */

/**
 * @param {Answer | undefined} answer
 * @param {number} lead the mover's so far
 * @param {string} board anything that tells this position and its rules from others
 * @param {(moves: string, shown: number) => void} onPlay
 */
export function drawWorths(answer, lead, board, onPlay) {
  const { moves = [], line = [] } = answer ?? {};
  redraw(byId("worth-rows"), [board, moves], () =>
    moves.map((move) => {
      const play = button(move.text, () => onPlay(move.move, 1));
      const cells = [play, figure(move), badge(move, lead), move.words];
      return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
    }),
  );
  byId("line-box").hidden = line.length === 0;
  const title = answer?.line_exact ? "Perfect play" : "The engine's line";
  write("line-title", answer?.line_stopped ? "The line, as far as it is proved" : title);
  redraw(byId("line"), [board, line], () =>
    line.map((move, ply) => button(move, () => onPlay(line.join(""), ply + 1))),
  );
}

/** @param {Answer} answer */
export function sourceOf(answer) {
  const lack = answer.missing ? ` It had no table of ${answer.missing} stones.` : "";
  const beyond = answer.missing === answer.stones;
  if (answer.exact && answer.progress === false)
    return `The value is exact, but the search did not prove that the ringed move collects it.${beyond ? "" : lack}`;
  if (answer.exact) {
    const source = beyond ? "Proved by search" : "Exact";
    return `${source}, with perfect play by both. The ringed pit is best. ${answer.distance_words ?? ""}`.trim();
  }
  if (answer.missing) return `An estimate by search.${lack}`;
  return "The bounds are proved. Between them it depends on repetitions, so the number is an estimate.";
}
