// Any position, with what each of its moves is worth.
import { getAnswer } from "./api.js";
import { announce, button, byId, form, html } from "./dom.js";
import { Editor } from "./editor.js";
import { SIDE_NAMES } from "./stage.js";
import { pause, run } from "./task.js";
import { Timeline, addressOf } from "./timeline.js";
import { badge, figure } from "./words.js";

// Romein and Bal's example, which the tables that are solved in memory answer at once.
const FIRST_POSITION = "1-1-1-1-1-2-4-2-3-0-0-0-17-15-S";
// Someone who steps quickly through a game should not start a search at every move.
const SEARCH_DELAY_MS = 200;
const SEARCH_TIME = "1s";
const EDITING_HELP =
  "Editing: choose a pit to add a stone. To take one away, hold Shift or change its number.";

export class ExploreView {
  #form = form("position-form", () =>
    this.#open({ position: this.#form.position.value, fallback: this.#form.rules.value }),
  );
  #editor = new Editor(
    (position) => this.#open({ position, rules: this.#form.rules.value }),
    // Not a task, which would cancel an edit that is on its way.
    () => this.#stage.view === this && this.#sayDetail(this.#detail),
  );
  #stage;
  /** @type {Timeline | undefined} */
  #timeline;
  /** @type {string | null | undefined} of the position that is shown, once it is known */
  #best;
  /** The line below the headline, for when the editor is closed. */
  #detail = "";

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#form.rules.onchange = () =>
      this.#open({ ...this.#timeline?.query, rules: this.#form.rules.value });
  }

  /** @type {import("./stage.js").View["enter"]} */
  async enter(parameters, signal) {
    const entered = location.hash;
    this.#stage.names = SIDE_NAMES;
    this.#stage.face("South");
    const fallback = { position: FIRST_POSITION, rules: this.#form.rules.value };
    let timeline = this.#timeline ?? (await Timeline.load(fallback, signal));
    if (parameters.has("position")) {
      const kept = timeline;
      const asked = await Timeline.load(Object.fromEntries(parameters), signal).catch((error) => {
        if (!signal.aborted) this.#stage.show(this.#keep(kept));
        if (!signal.aborted)
          this.#stage.say("The link has no position that can be shown", error.message);
        throw error;
      });
      // Back and Forward within one game keep the moves that follow.
      const within = kept.at(asked.cursor);
      timeline = addressOf("explore", within) === addressOf("explore", asked) ? within : asked;
    }
    // A second Back changes the address before the page is told, and that entry is not this one's.
    if (location.hash !== entered) return;
    history.replaceState(null, "", addressOf("explore", timeline));
    await this.#visit(timeline, signal);
  }

  /**
   * @param {number} pit
   * @param {boolean} shift
   */
  pit(pit, shift) {
    if (this.#editor.open) return this.#editor.add(pit, shift ? -1 : 1);
    const move = this.#stage.legalMove(pit);
    if (move) this.#play([move]);
  }

  /** @param {Timeline} timeline */
  step(timeline) {
    run((signal) => this.#visit(timeline, signal));
  }

  go() {
    const timeline = this.#timeline;
    if (!timeline) return;
    run(async (signal) => {
      const best =
        this.#best ?? (await getAnswer({ ...timeline.query, time: SEARCH_TIME }, signal)).best;
      if (best) await this.#visit(await timeline.play([best], signal), signal, true);
    });
  }

  /** @param {import("./api.js").Query} query */
  #open(query) {
    run(async (signal) => this.#visit(await Timeline.load(query, signal), signal));
  }

  /**
   * @param {string[]} moves
   * @param {number} shown how many of them to play now; the rest can be stepped through
   */
  #play(moves, shown = 1) {
    const from = this.#timeline;
    if (!from) return;
    run(async (signal) => {
      const timeline = await from.play(moves, signal);
      await this.#visit(timeline.at(from.cursor + shown), signal, shown === 1);
    });
  }

  /** @param {Timeline} timeline */
  #keep(timeline) {
    this.#timeline = timeline;
    this.#best = undefined;
    this.#form.position.value = timeline.query.position;
    this.#form.rules.value = timeline.game.rules;
    this.#editor.show(timeline);
    byId("worth-rows").replaceChildren();
    byId("line-box").hidden = true;
    return timeline;
  }

  /**
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   * @param {boolean} animated
   */
  async #visit(timeline, signal, animated = false) {
    const address = addressOf("explore", this.#keep(timeline));
    if (location.hash !== address) history.pushState(null, "", address);
    this.#say(`${timeline.frame.turn} to move`);
    if (animated) await this.#stage.showMove(timeline, signal);
    else this.#stage.show(timeline);
    if (this.#stage.sayEnding()) return this.#sayDetail(timeline.frame.ending?.text);

    // What the tables know comes at once. The search, or the line of perfect play, follows.
    const known = await getAnswer({ ...timeline.query, best: 0, time: 0 }, signal);
    this.#showAnswer(timeline, known, known.exact ? "" : "Searching…");
    await pause(SEARCH_DELAY_MS, signal);
    const answer = await getAnswer({ ...timeline.query, time: SEARCH_TIME, line: "exact" }, signal);
    this.#best = answer.best;
    this.#showAnswer(timeline, answer, sourceOf(answer));
  }

  /**
   * @param {string} headline
   * @param {string} detail
   */
  #say(headline, detail = "") {
    this.#stage.say(headline, detail);
    this.#sayDetail(detail);
  }

  /** @param {string} detail */
  #sayDetail(detail = "") {
    this.#detail = detail;
    announce("detail", this.#editor.open ? EDITING_HELP : detail);
  }

  /**
   * @param {Timeline} timeline
   * @param {import("./api.js").Answer} answer
   * @param {string} detail
   */
  #showAnswer({ frame, lead }, answer, detail) {
    this.#say(`${frame.turn}, to move, ${answer.words}`, detail);
    this.#stage.board.annotate(answer.moves, answer.best);
    byId("worth-rows").replaceChildren(
      ...answer.moves.map((move) => {
        const cells = [
          button(move.text, () => this.#play([move.move])),
          figure(move),
          badge(move, lead),
          move.words,
        ];
        return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
      }),
    );
    const line = answer.line ?? [];
    byId("line-box").hidden = line.length === 0;
    byId("line-title").textContent = answer.line_stopped
      ? "The line, as far as it is proved"
      : answer.line_exact
        ? "Perfect play"
        : "The engine's line";
    byId("line").replaceChildren(
      ...line.map((move, ply) => button(move, () => this.#play(line, ply + 1))),
    );
  }
}

/**
 * How far an answer can be trusted.
 * @param {import("./api.js").Answer} answer
 */
function sourceOf(answer) {
  const lack = answer.missing ? ` The table of ${answer.missing} stones is not built.` : "";
  const beyond = answer.missing === answer.stones;
  if (answer.exact && answer.progress === false)
    return `The value is exact, but the ringed move is not proved to collect it.${beyond ? "" : lack}`;
  if (answer.exact) {
    const source = beyond ? "Proved by search" : "Exact";
    return `${source}, with perfect play by both. The ringed pit is best. ${answer.distance_words ?? ""}`.trim();
  }
  if (answer.missing) return `An estimate by search.${lack}`;
  return "The bounds are proved. Between them it depends on repetitions, so the number is an estimate.";
}
