// The tables in the server's folder.
import { getTables } from "./api.js";
import { byId, form, html, svg } from "./dom.js";
import { run } from "./task.js";
import { counted, signed } from "./words.js";

const WIDTH = 260;
const BARS_HEIGHT = 80;

/** @param {number} bytes */
function sizeOf(bytes) {
  const power = Math.floor(Math.log2(Math.max(1, bytes)) / 10);
  const unit = ["bytes", "KiB", "MiB", "GiB", "TiB"][power];
  return `${(bytes / 1024 ** power).toFixed(power ? 1 : 0)} ${unit}`;
}

/** @param {import("./api.js").Table} table */
function histogramOf({ stones, boards, histogram }) {
  const entries = Object.entries(histogram).map(([value, count]) => [Number(value), count]);
  const [commonest, most] = entries.reduce((a, b) => (b[1] > a[1] ? b : a));
  const slot = WIDTH / (2 * stones + 1);
  const middle = (/** @type {number} */ value) => (value + stones + 0.5) * slot;
  const width = Math.min(24, slot * 0.82);
  const bars = entries.map(([value, count]) => {
    const height = (BARS_HEIGHT * count) / most;
    const tone = value > 0 ? "win" : value < 0 ? "loss" : "";
    const share = `${signed(value)}: ${counted(count, "board")}, ${((100 * count) / boards).toFixed(1)}%`;
    const place = { x: middle(value) - width / 2, y: BARS_HEIGHT - height, width, height };
    return svg("rect", { class: `bar ${tone}`, ...place }, svg("title", {}, share));
  });
  const ticks = [...new Set([-stones, 0, stones])].map((value) =>
    svg("text", { x: middle(value), y: BARS_HEIGHT + 14 }, signed(value)),
  );
  const label = `Boards by value. The commonest is ${signed(commonest)}.`;
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${BARS_HEIGHT + 16}`, role: "img", "aria-label": label },
    svg("line", { class: "grid", x2: WIDTH, y1: BARS_HEIGHT, y2: BARS_HEIGHT }),
    ...bars,
    ...ticks,
  );
}

/** @param {import("./api.js").Table} table */
function cardOf(table) {
  const body = table.error
    ? [html("p", { class: "damaged" }, table.error)]
    : [
        html(
          "p",
          { class: "muted" },
          `${counted(table.boards, "board")} · ${sizeOf(table.bytes)}${table.packed ? " · packed" : ""}`,
        ),
        histogramOf(table),
      ];
  return html("li", { class: "card" }, html("h3", {}, counted(table.stones, "stone")), ...body);
}

/** @param {import("./api.js").Shelf} shelf */
function summaryOf({ rules, tables, covered }) {
  if (tables.length === 0)
    return `None is built. Boards of up to ${covered} stones are solved in memory when needed.`;
  const bytes = tables.reduce((sum, table) => sum + (table.bytes ?? 0), 0);
  const counts =
    rules === "oware" ? "even-split value, which is an estimate" : "value for the mover";
  const sizes = new Set(tables.map((table) => table.stones));
  return `${counted(sizes.size, "table")} in ${sizeOf(bytes)}. Each histogram counts boards by their ${counts}.`;
}

export class TablesView {
  #form = form("tables-form", () => run((signal) => this.#load(signal)));

  constructor() {
    this.#form.onchange = () => this.#form.requestSubmit();
  }

  /** @type {import("./stage.js").View["enter"]} */
  enter(_, signal) {
    return this.#load(signal);
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    const shelf = await getTables({ rules: this.#form.rules.value }, signal);
    byId("tables-summary").textContent = summaryOf(shelf);
    byId("table-list").replaceChildren(...shelf.tables.map(cardOf).reverse());
    byId("next-table").hidden = !shelf.next;
    if (!shelf.next) return;
    byId("next-title").textContent = `To solve every board of ${shelf.next.stones} stones`;
    byId("next-command").textContent = shelf.next.command;
  }
}
