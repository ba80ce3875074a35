// A game record, move by move against best play.
import { askReplay, askReview } from "./api.js";
import { byId, html, redraw, write } from "./dom.js";
import { Form } from "./form.js";
import { drawGraph } from "./graph.js";
import { Refusal } from "./inputs.js";
import { commentOn, summaryOf, warningsOf } from "./review_words.js";
import { USUAL_RULES, newId, openingOf } from "./state.js";
import { Timeline, lineFrom } from "./timeline.js";
import { View } from "./view.js";
import { SIDE_NAMES } from "./words.js";

/** @typedef {import("./state.js").State["review"]} Review */

// The server's limit. A larger file is refused here, before it is read into the page.
const MAX_RECORD_BYTES = 1 << 20;

/** @type {(review: Review) => import("./api.js").Query} */
const queryOfReview = ({ rules, game }) => ({ rules, fallback: USUAL_RULES, game });

/** @type {(review: Review) => import("./api.js").Request<import("./api.js").Replay>} */
const askReplayOf = (review) => askReplay(queryOfReview(review), review.record);

/** @type {(tags?: Record<string, string>) => import("./words.js").Names} */
function namesIn(tags = {}) {
  const name = (/** @type {string} */ side) => tags[side]?.replace(/^\?$/, "") || side;
  return { South: name("South"), North: name("North") };
}

export class ReviewView extends View {
  #form = new Form("review-form", this.inputs, {
    edit: (name, value) =>
      name === "game"
        ? this.#open({ game: value })
        : this.store.patch("reviewForm", { [name]: value }),
    submit: () => {
      const { record } = this.store.state.reviewForm;
      return this.#open(record === null ? {} : { record, game: "1" });
    },
  });

  /**
   * @param {string} name
   * @param {import("./view.js").Context} context
   */
  constructor(name, context) {
    super(name, context);
    const picker = /** @type {HTMLInputElement} */ (byId("file"));
    byId("open-file").onclick = () => picker.click();
    picker.onchange = () => {
      const [file] = picker.files ?? [];
      picker.value = ""; // or the same file, chosen again, would be no change
      if (file) this.inputs.add(file.name, () => this.#openFile(file), { far: true });
    };
    this.onPress("cancel-review", () => this.#note({ stopped: true }));
    this.onPress("go-on", () => this.#note({ stopped: false }));
  }

  /** A new tab has the review, and makes its findings again. */
  get #findings() {
    const { review, findings } = this.store.state;
    return findings.id === review.id
      ? findings
      : { id: review.id, cursor: 0, stopped: false, moves: [] };
  }

  get names() {
    const { review } = this.store.state;
    if (!review.id) return SIDE_NAMES;
    return namesIn(this.facts.peek(askReplayOf(review))?.games[Number(review.game) - 1]);
  }

  /** @returns {import("./stage.js").Scene} */
  present() {
    const { review, reviewForm } = this.store.state;
    const replay = review.id ? this.facts.peek(askReplayOf(review)) : undefined;
    const { cursor, stopped, moves } = this.#findings;
    const unfinished = replay && moves.length < replay.game.plies.length;
    this.#drawGameChoice(reviewForm.record === null ? replay?.games : undefined);
    this.#form.show({
      ...reviewForm,
      record: reviewForm.record ?? review.record,
      game: review.game,
    });
    byId("cancel-review").hidden = byId("progress").hidden = !unfinished || stopped;
    byId("go-on").hidden = !unfinished || !stopped;
    byId("graph-card").hidden = !replay;
    write("review-summary", replay ? summaryOf(replay, moves, this.names) : "");
    write("review-warnings", replay ? warningsOf(replay) : "");
    if (!review.id) {
      const timeline = this.peekTimeline(lineFrom(openingOf("4", "South"), USUAL_RULES));
      const detail = "Paste or open a record to see where it was won and lost.";
      return { timeline, headline: "Review a game", detail };
    }
    if (!replay) return {};

    const timeline = new Timeline(replay.game, cursor);
    byId("progress").setAttribute("value", String(moves.length / (replay.game.plies.length || 1)));
    const width = byId("graph").clientWidth;
    redraw(byId("graph"), [review.id, moves.length, cursor, width], () => [
      drawGraph(moves, timeline, replay.first_number, width, (ply) =>
        this.inputs.add("a click on the graph", () => this.stepTo(ply), { far: true }),
      ),
    ]);
    // Each request reviews a few more moves, so to stop is just not to ask again.
    const query = { ...queryOfReview(review), time: review.time, from: moves.length };
    const more =
      unfinished && !stopped ? this.facts.peek(askReview(query, review.record)) : undefined;
    return {
      timeline,
      ...commentOn(timeline, replay, moves, this.names),
      firstNumber: replay.first_number,
      reviewed: moves,
      next: more && (() => this.#note({ moves: [...moves, ...more.moves] })),
    };
  }

  /** @param {Record<string, string>[]} games */
  #drawGameChoice(games = []) {
    byId("game-choice").hidden = games.length < 2;
    redraw(this.#form.element.game, games, () =>
      games.map((tags, index) => {
        const { South, North } = namesIn(tags);
        return html(
          "option",
          { value: index + 1 },
          `${index + 1}. ${South} – ${North} ${tags.Result ?? ""}`,
        );
      }),
    );
  }

  async settledTimeline() {
    const { review } = this.store.state;
    if (!review.id) throw new Refusal("There is no game yet. Paste or open a record.");
    return new Timeline((await this.facts.get(askReplayOf(review))).game, this.#findings.cursor);
  }

  /** @param {number} cursor */
  setCursor(cursor) {
    this.#note({ cursor });
  }

  async sow() {
    throw new Refusal(
      "A review shows the moves as they were played. Choose “Explore this position” to try another.",
    );
  }

  /** @param {string} record of one of the page's own games, which names its rules */
  reviewOwn(record) {
    return this.#open({ record, game: "1", rules: "" });
  }

  /** @param {File} file */
  async #openFile(file) {
    if (file.size > MAX_RECORD_BYTES)
      throw new Refusal(`${file.name} is over 1 MiB. Use “awari review” for it.`);
    const record = await file.text().catch(() => {
      throw new Refusal(`${file.name} could not be read. Choose it again.`);
    });
    await this.#open({ record, game: "1" });
  }

  /** @param {Partial<Review>} changes to the review that is open, beside those of the form */
  async #open(changes) {
    const { rules, time } = this.store.state.reviewForm;
    const review = { ...this.store.state.review, rules, time, ...changes, id: newId() };
    if (!review.record.trim()) throw new Refusal("There is no move to review.");
    const { games, game, fault } = await this.facts.get(askReplayOf(review));
    if (games.length === 1 && game.plies.length === 0)
      throw new Refusal(`There is no move to review${fault ? `: ${fault}` : "."}`);
    this.store.patch("review", review);
    this.store.patch("reviewForm", { record: null, rules: review.rules });
  }

  /** @param {Partial<import("./state.js").State["findings"]>} changes */
  #note(changes) {
    this.store.patch("findings", { ...this.#findings, ...changes });
  }
}
