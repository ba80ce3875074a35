// South's margin over the course of a game, with the mistakes marked.
import { svg } from "./dom.js";
import { counted, signed } from "./words.js";

const HEIGHT = 150;
const MARGIN = { left: 34, right: 8, top: 8, bottom: 22 };
const TICK_SPACING = 70;

/**
 * @param {import("./api.js").ReviewedMove[]} reviewed the moves so far
 * @param {import("./timeline.js").Timeline} timeline
 * @param {number} firstNumber of the first move
 * @param {number} width
 * @param {(cursor: number) => void} onStep
 */
export function drawGraph(reviewed, { game, cursor }, firstNumber, width, onStep) {
  const points = reviewed.length ? [reviewed[0].before, ...reviewed.map(({ after }) => after)] : [];
  const plies = Math.max(1, game.plies.length);
  const reach = 4 * Math.ceil(Math.max(1, ...points.map(({ margin }) => Math.abs(margin))) / 4);
  const plyWidth = (width - MARGIN.left - MARGIN.right) / plies;
  const bottom = HEIGHT - MARGIN.bottom;
  const x = (/** @type {number} */ ply) => MARGIN.left + ply * plyWidth;
  const y = (/** @type {number} */ margin) =>
    MARGIN.top + ((reach - margin) / (2 * reach)) * (bottom - MARGIN.top);
  const places = points.map(({ margin }, ply) => `${x(ply)},${y(margin)}`);

  const mistakes = reviewed.filter(({ mistake }) => mistake).length;
  const label = `${counted(reviewed.length, "move")} reviewed, ${mistakes} marked in the move list`;
  const graph = svg("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": label });

  for (let margin = -reach; margin <= reach; margin += reach / 2) {
    graph.append(
      svg("line", {
        class: margin ? "grid" : "zero",
        x1: x(0),
        x2: x(plies),
        y1: y(margin),
        y2: y(margin),
      }),
      svg("text", { x: MARGIN.left / 2, y: y(margin) + 4 }, signed(margin)),
    );
  }
  const movesATick = 5 * Math.ceil(TICK_SPACING / (10 * plyWidth));
  for (let move = 1; 2 * move <= plies; ++move) {
    const number = firstNumber + move - 1;
    if (number % movesATick === 0)
      graph.append(svg("text", { x: x(2 * move), y: HEIGHT - 4 }, `${number}`));
  }

  const outline = [`${x(0)},${y(0)}`, ...places, `${x(reviewed.length)},${y(0)}`];
  graph.append(svg("polygon", { class: "area", points: outline.join(" ") }));
  const paths = { exact: "", estimate: "" };
  let last = "";
  for (let ply = 1; ply < points.length; ++ply) {
    const kind = points[ply - 1].exact && points[ply].exact ? "exact" : "estimate";
    paths[kind] += `${kind === last ? "" : `M${places[ply - 1]}`}L${places[ply]}`;
    last = kind;
  }
  for (const [kind, d] of Object.entries(paths))
    graph.append(svg("path", { class: `curve ${kind}`, d }));
  graph.append(
    svg("line", { class: "cursor", x1: x(cursor), x2: x(cursor), y1: MARGIN.top, y2: bottom }),
  );
  reviewed.forEach(({ mistake, after }, ply) => {
    if (mistake)
      graph.append(svg("circle", { class: mistake, cx: x(ply + 1), cy: y(after.margin), r: 4.5 }));
  });

  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    onStep(Math.round((((event.clientX - box.x) * width) / box.width - MARGIN.left) / plyWidth));
  };
  return graph;
}
