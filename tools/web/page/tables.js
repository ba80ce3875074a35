// The tables in the server's folder.
import { askTables } from "./api.js";
import { byId, html, redraw, svg, write } from "./dom.js";
import { Form } from "./form.js";
import { USUAL_RULES } from "./state.js";
import { View } from "./view.js";
import { counted, signed } from "./words.js";

const REFRESH_MS = 3000;
const WIDTH = 260;
const BARS_HEIGHT = 80;

/** @param {number} bytes */
function sizeOf(bytes) {
  const power = Math.floor(Math.log2(Math.max(1, bytes)) / 10);
  const unit = ["bytes", "KiB", "MiB", "GiB", "TiB"][power];
  return `${(bytes / 1024 ** power).toFixed(power ? 1 : 0)} ${unit}`;
}

/** @type {[string, number][]} */
const TIME_UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {number} seconds */
function timeOf(seconds) {
  const [unit, length] = TIME_UNITS.find((each) => seconds >= 2 * each[1]) ?? ["second", 1];
  return counted(Math.max(1, Math.round(seconds / length)), unit);
}

/** @param {import("./api.js").Cost} cost */
function describeCost({ seconds, memory, disk, refusal }) {
  const needs = `up to ${sizeOf(memory)} of memory and ${sizeOf(disk)} of disk`;
  const estimate = `An estimate for this server: about ${timeOf(seconds)}, with ${needs}.`;
  return refusal ? `${estimate} It does not fit: ${refusal}` : estimate;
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
function summaryOf({ rules, folder, tables, covered }) {
  if (tables.length === 0)
    return `None is built. Boards of up to ${covered} stones are solved in memory when needed.`;
  const bytes = tables.reduce((sum, table) => sum + (table.bytes ?? 0), 0);
  const counts =
    rules === "oware" ? "even-split value, which is an estimate" : "value for the mover";
  const sizes = new Set(tables.map((table) => table.stones));
  return `${counted(sizes.size, "table")}, ${sizeOf(bytes)}, in ${folder}. Each histogram counts boards by their ${counts}.`;
}

export class TablesView extends View {
  #form = new Form("tables-form", this.inputs, {
    edit: (_, rules) => this.store.patch("tables", { rules }),
  });

  /** @returns {import("./stage.js").Scene} */
  present() {
    const rules = this.store.state.tables.rules || USUAL_RULES;
    this.#form.show({ rules });
    const shelf = this.facts.peek(askTables({ rules, cost: 1 }, REFRESH_MS));
    const tables = shelf?.tables ?? [];
    redraw(byId("table-list"), tables, () => tables.map(cardOf).reverse());
    const next = shelf?.next;
    byId("next-table").hidden = !next;
    if (next) {
      write("next-title", `To solve every board of ${next.stones} stones`);
      write("next-command", next.command);
      write("next-cost", next.cost ? describeCost(next.cost) : "");
    }
    return { headline: "Tables", detail: shelf && summaryOf(shelf) };
  }
}
