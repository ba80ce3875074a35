// Turns the keys, and the buttons below the board, into inputs for the view that is open by then.
import { byId, focusStage } from "./dom.js";
import { LETTERS, ROW_PITS } from "./words.js";

/** @typedef {import("./view.js").View} View */

/** @type {{ id: string, key: string, label: string, repeats?: boolean, apply: (view: View) => unknown }[]} */
const COMMANDS = [
  { id: "first", key: "Home", label: "To the start", apply: (view) => view.stepTo(0) },
  {
    id: "back",
    key: "ArrowLeft",
    label: "a step back",
    repeats: true,
    apply: (view) => view.stepBy(-1),
  },
  {
    id: "forward",
    key: "ArrowRight",
    label: "a step on",
    repeats: true,
    apply: (view) => view.stepBy(1),
  },
  { id: "last", key: "End", label: "To the end", apply: (view) => view.stepTo(Infinity) },
  { id: "go", key: "g", label: "Go", apply: (view) => view.go() },
  { id: "hint", key: "h", label: "Hint", apply: (view) => view.hint() },
  { id: "turn", key: "t", label: "Turn the board", apply: (view) => view.turn() },
];

/**
 * @param {import("./inputs.js").Inputs} inputs
 * @param {() => View} openView
 */
export function listenToControls(inputs, openView) {
  /** @type {(label: string, apply: (view: View) => unknown) => void} */
  const add = (label, apply) => inputs.add(label, () => apply(openView()));
  for (const { id, label, apply } of COMMANDS) byId(id).onclick = () => add(label, apply);

  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const typing = target.closest("input:not([type=checkbox]), textarea, dialog");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || byId("board").hidden) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const column = [...LETTERS.slice(ROW_PITS)].indexOf(key);
    const command = COMMANDS.find((each) => each.key === key);
    if (column < 0 && !command) return;

    // The game's keys are the game's even in a list, which is worked with the others.
    event.preventDefault();
    if (target.matches("select")) focusStage();
    if (event.repeat && !command?.repeats) return;
    if (command) add(command.label, command.apply);
    else add(key.toUpperCase(), (view) => view.sow({ column, shift: event.shiftKey }));
  });
}
