// The last two moves in words, and the board before the last.
import { Board } from "./board.js";
import { byId, html } from "./dom.js";
import { counted, inNames } from "./words.js";

export class RecentMoves {
  board = new Board(byId("board-before"));

  /**
   * @param {import("./timeline.js").Timeline} timeline
   * @param {import("./words.js").Names} names
   */
  draw(timeline, names) {
    const { cursor, game } = timeline;
    const plies = game.plies.slice(Math.max(0, cursor - 2), cursor);
    const report = byId("report");
    const items = plies.map((ply) => {
      const capture = ply.captured ? ` and captured ${ply.captured}` : "";
      const words = `${ply.side} sowed ${counted(ply.path.length, "stone")}${capture}`;
      return html("li", {}, html("b", {}, `${ply.text} `), inNames(words, names));
    });
    // A screen reader speaks what is added, so the move that it has spoken already stays put.
    const spoken = report.lastElementChild;
    if (items.length === 2 && spoken?.isEqualNode(items[0])) {
      spoken.previousElementSibling?.remove();
      report.append(items[1]);
    } else {
      report.replaceChildren(...items);
    }

    const last = plies.at(-1);
    byId("before").hidden = !last;
    if (!last) return;
    const before = timeline.at(cursor - 1);
    this.board.draw(before, names, last.pit);
    byId("board-before").ariaLabel = `Pits A to f: ${before.frame.pits.join(", ")}`;
    byId("before-caption").textContent = `The board before ${last.text}`;
  }
}
