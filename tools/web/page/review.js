// A game record, move by move against best play.
import { getReplay, getReview } from "./api.js";
import { byId, form, html } from "./dom.js";
import { drawGraph } from "./graph.js";
import { SIDE_NAMES } from "./stage.js";
import { notify, report, run } from "./task.js";
import { Timeline } from "./timeline.js";
import { RULE_NAMES, SIDES, counted } from "./words.js";

// The server's limit. A larger file is refused here, before it is read into the page.
const MAX_RECORD_BYTES = 1 << 20;
const BETTER_LINE_PLIES = 10;

export class ReviewView {
  #form = form("review-form", () => run((signal) => this.#open(signal)));
  #stage;
  #usualRules;
  /** @type {Timeline | undefined} */
  #timeline;
  #names = SIDE_NAMES;
  /** @type {import("./api.js").ReviewedMove[]} */
  #reviewed = [];
  /** @type {string | null} why the record could not be played to its end */
  #fault = null;
  #pending = false;
  /** @type {{query: import("./api.js").Query, record: string} | undefined} until done or cancelled */
  #unfinished;

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {string} usualRules for a record that does not say
   */
  constructor(stage, usualRules) {
    this.#stage = stage;
    this.#usualRules = usualRules;
    this.#form.record.oninput = () => this.#form.game.replaceChildren();
    this.#form.game.onchange = () => this.#form.requestSubmit();
    this.#form.file.onchange = () => this.#readFile().catch(report);
    byId("cancel").onclick = () => run(() => (this.#unfinished = undefined));
    new ResizeObserver(() => this.#drawGraph()).observe(byId("stage"));
  }

  /**
   * Has this record reviewed when the view is next entered.
   * @param {string} record
   */
  take(record) {
    this.#form.record.value = record;
    this.#form.game.replaceChildren();
    this.#pending = true;
  }

  /** @type {import("./stage.js").View["enter"]} */
  async enter(_, signal) {
    this.#stage.names = this.#names;
    this.#stage.face("South");
    if (this.#pending) return this.#open(signal);
    if (this.#timeline) return this.#goOn(this.#timeline, signal);
    this.#stage.show(await Timeline.load({ position: "startpos" }, signal));
    this.#stage.say("Review a game", "Paste or open a record to see where it was won and lost.");
  }

  pit() {
    notify(
      "A review shows the moves as they were played. Choose “Explore this position” to try another.",
    );
  }

  // Not a task, since the review goes on while the user looks round the game.
  /** @param {Timeline} timeline */
  step(timeline) {
    if (!this.#timeline) return;
    this.#timeline = timeline;
    this.#stage.show(timeline);
    this.#showFindings();
  }

  async #readFile() {
    const [file] = this.#form.file.files;
    if (!file) return;
    if (file.size > MAX_RECORD_BYTES)
      return notify(`${file.name} is over 1 MiB. Use “awari review” for it.`);
    this.take(await file.text());
    this.#form.requestSubmit();
  }

  /** @param {AbortSignal} signal */
  async #open(signal) {
    this.#pending = false;
    const record = this.#form.record.value;
    const number = Number(this.#form.game.value) || 1;
    const query = { rules: this.#form.rules.value, fallback: this.#usualRules, game: number };
    const { games, game, fault } = await getReplay(query, record, signal);
    if (games.length === 1 && game.plies.length === 0)
      return notify(`There is no move to review${fault ? `: ${fault}` : "."}`);

    this.#form.game.replaceChildren();
    games.forEach((tags, index) => {
      const title = `${index + 1}. ${tags.South ?? "South"} – ${tags.North ?? "North"} ${tags.Result ?? ""}`;
      this.#form.game.append(html("option", { value: index + 1 }, title));
    });
    this.#form.game.value = number;
    byId("game-choice").hidden = games.length < 2;
    const name = (/** @type {string} */ side) =>
      games[number - 1][side]?.replace(/^\?$/, "") || side;
    this.#stage.names = this.#names = { South: name("South"), North: name("North") };
    this.#fault = fault;
    this.#reviewed = [];
    this.#timeline = new Timeline(game, 0);
    this.#unfinished = { query: { ...query, time: this.#form.time.value }, record };
    await this.#goOn(this.#timeline, signal);
  }

  /**
   * Each request reviews a few more moves, so to stop is just not to ask again.
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   */
  async #goOn(timeline, signal) {
    this.step(timeline);
    if (!this.#unfinished) return;
    const { query, record } = this.#unfinished;
    const setRunning = (running = false) =>
      (byId("cancel").hidden = byId("progress").hidden = !running);
    signal.addEventListener("abort", () => setRunning(false));
    setRunning(true);
    try {
      while (this.#reviewed.length < timeline.game.plies.length) {
        const { moves } = await getReview(
          { ...query, from: this.#reviewed.length },
          record,
          signal,
        );
        this.#reviewed.push(...moves);
        this.#showFindings();
      }
      this.#unfinished = undefined;
    } finally {
      if (!signal.aborted) setRunning(false);
    }
  }

  #showFindings() {
    if (!this.#timeline) return;
    const { game } = this.#timeline;
    const tallies = SIDES.map((side) => {
      const kinds = this.#reviewed
        .filter((_, ply) => game.plies[ply].side === side)
        .map(({ mistake }) => mistake);
      const count = (/** @type {string} */ kind) => kinds.filter((each) => each === kind).length;
      return `${this.#names[side]}: ${counted(count("proved"), "proved mistake")}, ${count("estimated")} likely.`;
    });
    const done = `${this.#reviewed.length} of ${counted(game.plies.length, "move")} reviewed, by ${RULE_NAMES[game.rules]} rules.`;
    const fault = this.#fault ? [`The record stops early: ${this.#fault}`] : [];
    byId("review-summary").textContent = [done, ...tallies, ...fault].join("\n");
    byId("progress").setAttribute(
      "value",
      String(this.#reviewed.length / (game.plies.length || 1)),
    );
    byId("graph-card").hidden = false;
    this.#stage.moveList.markMistakes(this.#reviewed);
    this.#drawGraph();
    this.#sayVerdict(this.#timeline);
  }

  #drawGraph() {
    const graph = byId("graph");
    if (!this.#timeline || graph.clientWidth === 0) return;
    const step = (/** @type {number} */ cursor) => this.#stage.stepTo(cursor);
    graph.replaceChildren(drawGraph(this.#reviewed, this.#timeline, graph.clientWidth, step));
  }

  /** @param {Timeline} timeline */
  #sayVerdict({ game, cursor, frame, atEnd }) {
    const ply = game.plies[cursor - 1];
    if (!ply) {
      return this.#stage.say(
        `${this.#names.South} – ${this.#names.North}`,
        "Step through the game, or click the graph.",
      );
    }
    const review = this.#reviewed[cursor - 1];
    if (atEnd && !review?.mistake && this.#stage.sayEnding()) return;
    const move = `${Math.ceil(cursor / 2)}. ${ply.text}`;
    const player = this.#names[ply.side];
    const ending = frame.ending
      ? ` ${frame.ending.text}${atEnd ? "" : " The players went on."}`
      : "";
    if (!review) return this.#stage.say(move, `Not reviewed yet.${ending}`);
    if (!review.mistake) return this.#stage.say(move, `${player} ${review.after.words}.${ending}`);
    const kind = review.mistake === "proved" ? "a proved" : "a likely";
    const cost = `${review.exact ? "" : "about "}${counted(review.loss, "stone")}`;
    const better = review.better?.slice(0, BETTER_LINE_PLIES).join(" ");
    this.#stage.say(
      `${move} is ${kind} mistake, costing ${cost}`,
      `After it ${player} ${review.after.words}. With ${better}, ${player} ${review.before.words}.${ending}`,
    );
  }
}
