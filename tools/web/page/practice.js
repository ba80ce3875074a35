// Endings whose result the tables have proved, to be played out without seeing the values. The
// server deals every ending with South to move, and that is the side the user plays.
import { askDeal, askTables, askValue } from "./api.js";
import { peekComputerMove, tooEarly } from "./computer.js";
import { html, redraw } from "./dom.js";
import { Form } from "./form.js";
import { Refusal } from "./inputs.js";
import { USUAL_RULES } from "./state.js";
import { lineFrom, playedOn, queryOf } from "./timeline.js";
import { View } from "./view.js";
import { RULE_NAMES, endingOf, inNames, namesAgainstComputer } from "./words.js";

/** @typedef {import("./state.js").Exercise} Exercise */
/** @typedef {import("./stage.js").Scene} Scene */
/** @typedef {import("./timeline.js").Timeline} Timeline */

const FEWEST_STONES = 5;
const PROOF_TIME = "500ms";
const BEST_DEFENCE = { level: "5", time: PROOF_TIME };

export class PracticeView extends View {
  #form = new Form("practice-form", this.inputs, {
    edit: (name, value) => this.store.patch("practice", { [name]: value }),
    submit: async () => {
      const shelf = await this.facts.get(askTables({ rules: this.#choices().rules }));
      this.#begin(await this.facts.get(askDeal(this.#choices(shelf))));
    },
  });

  /**
   * @param {string} name
   * @param {import("./view.js").Context} context
   */
  constructor(name, context) {
    super(name, context);
    this.onPress("take-back", async () => this.#change({ cursor: (await this.#slipCursor()) - 1 }));
    this.onPress("play-on", async () => this.#change({ excusedFrom: await this.#slipCursor() }));
  }

  get names() {
    return namesAgainstComputer("South");
  }

  get #exercise() {
    const { exercise } = this.store.state.practice;
    if (!exercise) throw new Refusal("No ending had been dealt yet.");
    return exercise;
  }

  /** @param {import("./api.js").Shelf} [shelf] */
  #choices(shelf) {
    const { goal, stones, rules } = this.store.state.practice;
    const size = Math.min(Number(stones), shelf?.covered ?? Infinity);
    return { goal, stones: String(size), rules: rules || USUAL_RULES };
  }

  /** @returns {Scene} */
  present() {
    const shelf = this.facts.peek(askTables({ rules: this.#choices().rules }));
    const choices = this.#choices(shelf);
    const most = shelf?.covered ?? Number(choices.stones);
    redraw(this.#form.element.stones, most, () =>
      Array.from({ length: most - FEWEST_STONES + 1 }, (_, index) =>
        html("option", {}, `${FEWEST_STONES + index}`),
      ),
    );
    this.#form.show(choices);

    const { exercise } = this.store.state.practice;
    if (!exercise) {
      const dealt = shelf && this.facts.peek(askDeal(choices));
      return { headline: "Dealing an ending…", next: dealt && (() => this.#begin(dealt)) };
    }
    const timeline = this.peekTimeline(exercise);
    if (!timeline) return {};
    const scene = timeline.frame.turn === "South" ? this.#ownTurn(timeline) : this.#reply(timeline);
    return { timeline, ...scene };
  }

  /**
   * @param {Timeline} timeline
   * @returns {Scene}
   */
  #ownTurn(timeline) {
    const { goal, rules } = this.#exercise;
    if (timeline.cursor === 0) {
      const detail = `${RULE_NAMES[rules]} rules. At least one of your moves throws it away.`;
      return { headline: `Play and ${goal}`, detail };
    }
    const ending = endingOf(timeline, this.names);
    if (ending) return ending;
    const standing = this.#peekStanding(timeline);
    if (!standing) return { headline: "Your move" };
    const { kept, proved, words } = standing;
    const detail = `The ${goal} is ${kept ? "still there." : `${proved ? "gone" : "no longer proved"}. ${words}`}`;
    return { headline: "Your move", detail };
  }

  /**
   * @param {Timeline} timeline
   * @returns {Scene}
   */
  #reply(timeline) {
    const exercise = this.#exercise;
    const ending = endingOf(timeline, this.names);
    if (timeline.cursor < (exercise.excusedFrom ?? Infinity)) {
      const standing = this.#peekStanding(timeline);
      if (!standing) return { headline: "Checking your move…" };
      if (!standing.kept) {
        const { goal } = exercise;
        return {
          headline: standing.proved
            ? `That lets the ${goal} slip`
            : `The ${goal} is no longer proved`,
          detail: ending?.detail ?? standing.words,
          buttons: { "take-back": {}, ...(!ending && timeline.atEnd && { "play-on": {} }) },
        };
      }
    }
    if (ending) return ending;
    if (!timeline.atEnd)
      return { headline: "The computer's move", detail: "Press Redo to see it." };
    const move = peekComputerMove(this.facts, exercise, BEST_DEFENCE);
    const next = move ? () => this.#change(playedOn(exercise, move)) : undefined;
    return { headline: "The computer defends…", next };
  }

  /**
   * How the goal stands on this very board.
   * @param {Timeline} timeline
   */
  #peekStanding({ frame: { turn } }) {
    const query = { ...queryOf(this.#exercise), best: 0, time: PROOF_TIME };
    const answer = this.facts.peek(askValue(query, "The position could not be checked"));
    if (!answer) return undefined;
    const { result } = answer;
    const wins = result === (turn === "South" ? "win" : "loss");
    return {
      kept: wins || (result === "draw" && this.#exercise.goal === "draw"),
      proved: Boolean(result),
      words: inNames(`With best play ${turn} ${answer.words}.`, this.names),
    };
  }

  async settledTimeline() {
    return this.getTimeline(this.#exercise);
  }

  /** @param {Timeline} timeline */
  restsAt({ frame }) {
    return frame.turn === "South";
  }

  /** @param {number} cursor */
  setCursor(cursor) {
    this.#change({ cursor });
  }

  /** @param {import("./view.js").Choice} choice */
  async sow(choice) {
    const timeline = await this.settledTimeline();
    if (timeline.frame.turn === "North" && !timeline.frame.ending) throw tooEarly(choice, "South");
    const exercise = playedOn(this.#exercise, this.legalMove(timeline, choice));
    // A move from before the slip is a new attempt.
    if (exercise.cursor <= (exercise.excusedFrom ?? 0)) exercise.excusedFrom = null;
    this.#change(exercise);
  }

  async #slipCursor() {
    const { frame, cursor } = await this.settledTimeline();
    if (frame.turn === "South") throw new Refusal("It is your move already.");
    return cursor;
  }

  /** @param {{ position: string, rules: string, goal: string }} dealt */
  #begin({ position, rules, goal }) {
    const exercise = { ...lineFrom(position, rules), goal, excusedFrom: null };
    this.store.patch("practice", { exercise });
  }

  /** @param {Partial<Exercise>} changes */
  #change(changes) {
    this.store.patch("practice", { exercise: { ...this.#exercise, ...changes } });
  }
}
