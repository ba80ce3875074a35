// Endings whose result the tables have proved, to be played out without seeing the values.
import { getAnswer, getMove, getPractice, getTables } from "./api.js";
import { byId, form, html } from "./dom.js";
import { namesAgainstComputer } from "./stage.js";
import { notify, run } from "./task.js";
import { Timeline } from "./timeline.js";

const FEWEST_STONES = 5;
const USUAL_STONES = 8;
const FULL_STRENGTH = 5;
const PROOF_TIME = "500ms";

/** The results for the defender, who is to move, that still meet each goal. */
const KEEPS = { win: ["loss"], draw: ["loss", "draw"] };

/** The server deals every ending with South to move, and that is the side the user plays. */
export class PracticeView {
  #form = form("practice-form", () => run((signal) => this.#deal(signal)));
  #stage;
  /** @type {Timeline | undefined} */
  #timeline;
  /** @type {"win" | "draw"} */
  #goal = "win";
  /** The user has played on from a slip after this many plies, and is not told of it again. */
  #excusedFrom = Infinity;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#form.onchange = () => this.#form.requestSubmit();
    byId("retry").onclick = () => this.#timeline && stage.stepTo(this.#timeline.cursor - 1);
    byId("play-on").onclick = () => {
      const timeline = this.#timeline;
      if (!timeline) return;
      this.#excusedFrom = timeline.cursor;
      run((signal) => this.#nextTurn(timeline, signal));
    };
  }

  /** @type {import("./stage.js").View["enter"]} */
  async enter(_, signal) {
    this.#stage.names = namesAgainstComputer("South");
    this.#stage.face("South");
    await (this.#timeline ? this.#show(this.#timeline, signal) : this.#deal(signal));
  }

  /** @param {number} pit */
  pit(pit) {
    const from = this.#timeline;
    if (from?.frame.turn === "North" && !from.frame.ending)
      return notify("It is the computer's move.");
    const move = this.#stage.legalMove(pit);
    if (from && move) run((signal) => this.#play(from, move, signal));
  }

  /** @param {Timeline} timeline */
  step(timeline) {
    if (timeline.cursor < this.#excusedFrom) this.#excusedFrom = Infinity;
    run((signal) => this.#show(timeline, signal));
  }

  /** @param {Timeline} timeline */
  restsAt(timeline) {
    return timeline.frame.turn === "South";
  }

  /** @param {AbortSignal} signal */
  async #deal(signal) {
    const { rules, goal, stones } = this.#form;
    const { covered } = await getTables({ rules: rules.value }, signal);
    const chosen = Math.min(covered, Number(stones.value) || USUAL_STONES);
    stones.replaceChildren();
    for (let size = FEWEST_STONES; size <= covered; ++size)
      stones.append(html("option", {}, `${size}`));
    stones.value = chosen;

    const { position } = await getPractice(
      { rules: rules.value, goal: goal.value, stones: chosen },
      signal,
    );
    const timeline = await Timeline.load({ position, rules: rules.value }, signal);
    this.#goal = goal.value;
    this.#excusedFrom = Infinity;
    await this.#show(timeline, signal);
  }

  /**
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   */
  async #show(timeline, signal) {
    this.#timeline = timeline;
    this.#stage.show(timeline);
    await this.#nextTurn(timeline, signal);
  }

  /**
   * @param {Timeline} from
   * @param {string} move
   * @param {AbortSignal} signal
   */
  async #play(from, move, signal) {
    this.#timeline = await from.play([move], signal);
    await this.#stage.showMove(this.#timeline, signal);
    await this.#nextTurn(this.#timeline, signal);
  }

  /**
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   */
  async #nextTurn(timeline, signal) {
    const { turn } = timeline.frame;
    const watched = timeline.cursor < this.#excusedFrom;
    byId("retry").hidden = byId("play-on").hidden = true;
    if (turn === "North" && watched && (await this.#slipped(timeline, signal))) return;
    if (this.#stage.sayEnding()) return;
    if (turn === "South") {
      const detail =
        timeline.cursor === 0
          ? "At least one of your moves throws it away."
          : `The ${this.#goal} is still there.`;
      this.#stage.say(watched ? `Play and ${this.#goal}` : "Your move", watched ? detail : "");
    } else if (!timeline.atEnd) {
      this.#stage.say("The computer's move", "Press Redo to see it.");
    } else {
      this.#stage.say("The computer defends…");
      const { move } = await getMove(
        { ...timeline.query, level: FULL_STRENGTH, time: PROOF_TIME },
        signal,
      );
      await this.#play(timeline, move, signal);
    }
  }

  /**
   * Whether the user's move has given up the goal. If so, it offers the move again.
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   */
  async #slipped(timeline, signal) {
    const answer = await getAnswer({ ...timeline.query, best: 0, time: PROOF_TIME }, signal);
    if (KEEPS[this.#goal].includes(answer.result ?? "")) return false;
    const { ending } = timeline.frame;
    this.#stage.say(
      answer.result ? `That lets the ${this.#goal} slip` : `The ${this.#goal} is no longer proved`,
      ending?.text ?? `The computer now ${answer.words}.`,
    );
    byId("retry").hidden = false;
    byId("play-on").hidden = Boolean(ending);
    return true;
  }
}
