// Draws a board, and the flight of its stones.
import { html } from "./dom.js";
import { Hollow } from "./hollow.js";
import { LETTERS, ROW_PITS, SIDES, badge, counted, inNames } from "./words.js";

const FLIGHT_MS = 330;
const STONE_GAP_MS = 150;
const LONGEST_SOWING_MS = 1500;
const CAPTURE_PAUSE_MS = 320;
const CAPTURE_GAP_MS = 45;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 */
async function pause(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}

export class Board {
  #root = html("div", { class: "board" });
  #pits;
  #stores;
  #lead = 0;

  /**
   * @param {HTMLElement} parent
   * @param {(pit: number, event: MouseEvent) => void} [onPit] without it, the board is a picture
   */
  constructor(parent, onPit) {
    this.#pits = [...LETTERS].map((letter, pit) => {
      const element = html(onPit ? "button" : "div", { class: "pit", "data-pit": letter });
      if (onPit) element.onclick = (event) => onPit(pit, event);
      const hollow = new Hollow(element, pit);
      hollow.name.textContent = letter;
      return hollow;
    });
    this.#stores = SIDES.map((side, seed) => {
      return new Hollow(html("div", { class: "store", role: "img", "data-side": side }), seed);
    });
    this.#root.append(...[...this.#pits, ...this.#stores].map((hollow) => hollow.element));
    parent.append(this.#root);
  }

  /** @param {import("./api.js").Side} near whose row is at the bottom */
  face(near) {
    this.#pits.forEach(({ element }, pit) => {
      const far = SIDES[Math.floor(pit / ROW_PITS)] !== near;
      const column = pit % ROW_PITS;
      element.classList.toggle("far", far);
      element.style.setProperty("--column", String(far ? ROW_PITS - 1 - column : column));
    });
    this.#stores.forEach(({ element }, row) =>
      element.classList.toggle("far", SIDES[row] !== near),
    );
  }

  /**
   * @param {import("./timeline.js").Timeline} timeline
   * @param {import("./words.js").Names} names
   * @param {number} [played] the pit to mark as the one that moved
   * @param {boolean} [everyPit] whether all pits can be chosen, and not only the legal moves
   */
  draw({ frame, game, lead }, names, played, everyPit = false) {
    this.#lead = lead;
    this.#root.querySelectorAll(":scope > .stone").forEach((stone) => stone.remove());
    const swept = frame.ending?.score.some((score, row) => score !== frame.stores[row]);
    this.#root.classList.toggle("swept", Boolean(swept));
    this.#pits.forEach((hollow, pit) => {
      const { element } = hollow;
      const owner = SIDES[Math.floor(pit / ROW_PITS)];
      const legal = everyPit || (owner === frame.turn && !frame.refusals[pit % ROW_PITS]);
      hollow.fill(frame.pits[pit]);
      element.classList.toggle("played", pit === played);
      element.classList.remove("taken");
      element.dataset.label = `${owner} ${LETTERS[pit]}, ${counted(frame.pits[pit], "stone")}`;
      if (element instanceof HTMLButtonElement) element.ariaDisabled = String(!legal);
    });
    this.#stores.forEach((hollow, row) => {
      const side = SIDES[row];
      const score = frame.ending?.score[row] ?? frame.stores[row];
      const text = game.stores_known ? String(score) : score ? `?+${score}` : "?";
      hollow.fill(frame.stores[row], text);
      hollow.name.textContent = names[side];
      const label = inNames(`${side}'s store: ${text.replace("?", "unknown")}`, names);
      hollow.element.ariaLabel = label;
      hollow.element.classList.toggle("to-move", side === frame.turn && !frame.ending);
    });
    this.annotate([]);
  }

  /**
   * @param {import("./api.js").MoveWorth[]} moves whose values to show on their pits
   * @param {string | null} [suggested] the letter of a pit to ring
   */
  annotate(moves, suggested) {
    this.#pits.forEach(({ element }, pit) => {
      const worth = moves.find(({ move }) => move === LETTERS[pit]);
      const ringed = suggested === LETTERS[pit];
      element.querySelector(".worth")?.remove();
      if (worth) element.append(badge(worth, this.#lead));
      element.classList.toggle("suggested", ringed);
      const label = [element.dataset.label, worth?.words, ringed && "suggested"];
      element.ariaLabel = label.filter(Boolean).join(", ");
    });
  }

  /**
   * Shows a move from the position that is drawn. The caller then draws the next one.
   * @param {import("./api.js").Ply} ply
   * @param {AbortSignal} signal
   */
  async animate(ply, signal) {
    if (reducedMotion.matches || document.hidden) return;
    const origin = this.#pits[ply.pit];
    const gap = Math.min(STONE_GAP_MS, LONGEST_SOWING_MS / ply.path.length);
    await this.#carry(
      ply.path.map((pit) => [origin, this.#pits[pit]]),
      gap,
      signal,
    );
    if (ply.taken.length === 0) return;

    const taken = ply.taken.map((pit) => this.#pits[pit]);
    const store = this.#stores[SIDES.indexOf(ply.side)];
    taken.forEach(({ element }) => element.classList.add("taken"));
    await pause(CAPTURE_PAUSE_MS, signal);
    await this.#carry(
      taken.flatMap((pit) => pit.stones.map(() => [pit, store])),
      CAPTURE_GAP_MS,
      signal,
    );
  }

  /**
   * @param {Hollow[][]} trips from where and to where, a stone each
   * @param {number} gap milliseconds between one stone and the next
   * @param {AbortSignal} signal
   */
  async #carry(trips, gap, signal) {
    await Promise.all(
      trips.map(async ([from, to], index) => {
        await pause(index * gap, signal);
        const stone = this.#launch(from, to);
        await pause(FLIGHT_MS, signal).finally(() => stone.remove());
        to.receive(stone);
      }),
    );
  }

  /**
   * Sends the top stone of a heap off in an arc.
   * @param {Hollow} from
   * @param {Hollow} to
   */
  #launch(from, to) {
    const stones = from.stones;
    const stone = stones[stones.length - 1];
    const board = this.#root.getBoundingClientRect();
    const [[x0, y0], [x1, y1]] = [stone.getBoundingClientRect(), to.box].map((box) => [
      box.x + box.width / 2 - board.x,
      box.y + box.height / 2 - board.y,
    ]);
    from.fill(stones.length - 1);
    this.#root.append(stone);
    const top = (y0 + y1) / 2 - board.width / 30;
    stone.animate(
      [
        { transform: `translate(${x0}px, ${y0}px)` },
        { transform: `translate(${(x0 + x1) / 2}px, ${top}px) scale(1.5)` },
        { transform: `translate(${x1}px, ${y1}px)` },
      ],
      { duration: FLIGHT_MS, easing: "ease-in-out", fill: "forwards" },
    );
    return stone;
  }
}
