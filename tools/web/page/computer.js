// The computer as an opponent, in Play and in Practise.
import { askGame, askMove } from "./api.js";
import { Refusal } from "./inputs.js";
import { playedOn, queryOf, queryOfWhole } from "./timeline.js";
import { letterOf } from "./view.js";

/**
 * The computer's move, once the board after it is known too. So it is made and shown in one step,
 * and no key that was pressed before it can be taken for an answer to it.
 * @param {import("./facts.js").Facts} facts
 * @param {import("./timeline.js").Line} line
 * @param {{ level: string, time: string }} strength
 */
export function peekComputerMove(facts, line, strength) {
  const request = askMove({ ...queryOf(line), ...strength });
  const move = facts.peek(request)?.move;
  if (!move) return undefined;
  return facts.peek(askGame(queryOfWhole(playedOn(line, move)), request.failure)) && move;
}

/** @type {(choice: import("./view.js").Choice, human: import("./api.js").Side) => Refusal} */
export const tooEarly = (choice, human) =>
  new Refusal(`Pit ${letterOf(choice, human)} was not sown: it was the computer's move.`);
