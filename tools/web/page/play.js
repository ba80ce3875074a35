// A game against the computer, or between two people.
import { getAnswer, getMove } from "./api.js";
import { form } from "./dom.js";
import { SIDE_NAMES, namesAgainstComputer } from "./stage.js";
import { recall, remember } from "./storage.js";
import { notify, run } from "./task.js";
import { Timeline } from "./timeline.js";
import { LETTERS, RULE_NAMES, other } from "./words.js";

const THINKING_TIME = "1s";
const CHOICES = ["opponent", "level", "side", "stones", "rules"];

export class PlayView {
  #form = form("play-form", () => run((signal) => this.#newGame(this.#opening("South"), signal)));
  #stage;
  /** @type {Timeline | undefined} */
  #timeline;
  /** @type {AbortSignal | undefined} of the task in which the computer is about to move */
  #thinking;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    const saved = recall("settings");
    for (const name of CHOICES) {
      const select = /** @type {HTMLSelectElement} */ (this.#form[name]);
      if ([...select.options].some(({ value }) => value === saved?.[name]))
        select.value = saved[name];
    }
    this.#form.wait.checked = Boolean(saved?.wait);
    this.#form.onchange = (event) =>
      this.#onSetting(/** @type {HTMLInputElement} */ (event.target));
  }

  /** @type {import("./stage.js").View["enter"]} */
  async enter(parameters, signal) {
    if (parameters.has("position")) {
      // From here on the game is kept in storage, so that a reload does not start it over.
      history.replaceState(null, "", "#play");
      this.#timeline = await Timeline.load(Object.fromEntries(parameters), signal);
      this.#form.side.value = this.#timeline.frame.turn;
      this.#form.rules.value = this.#timeline.game.rules;
    }
    this.#timeline ??= await this.#restore(signal);
    this.#seatPlayers();
    await this.#resume(this.#timeline, signal);
  }

  /** @param {number} pit */
  pit(pit) {
    if (this.#thinking?.aborted === false) return notify("The computer is making its move.");
    const move = this.#stage.legalMove(pit);
    if (move) run((signal) => this.#play(move, signal));
  }

  /** @param {Timeline} timeline */
  step(timeline) {
    run((signal) => this.#resume(timeline, signal));
  }

  /** @param {Timeline} timeline */
  restsAt(timeline) {
    return !this.#computerMoves(timeline) || this.#form.wait.checked;
  }

  go() {
    const timeline = this.#timeline;
    if (!timeline) return;
    const hurried = this.#thinking?.aborted === false;
    run(async (signal) => {
      const fresh = timeline.query.position === this.#opening(this.#human);
      if (fresh && this.#againstComputer) {
        const position = this.#opening(other(this.#human));
        this.#timeline = await Timeline.load({ ...timeline.query, position }, signal);
        this.#stage.show(this.#timeline);
      }
      await this.#think(hurried ? "50ms" : THINKING_TIME, signal);
    });
  }

  hint() {
    const timeline = this.#timeline;
    if (!timeline || this.#thinking?.aborted === false) return;
    run(async (signal) => {
      this.#stage.say("Looking for a hint…");
      const answer = await getAnswer({ ...timeline.query, time: THINKING_TIME }, signal);
      const [best] = answer.moves;
      this.#stage.board.annotate([best], best.move);
      this.#stage.say(`Hint: ${best.text}`, `With it ${timeline.frame.turn} ${best.words}.`);
    });
  }

  /** @returns {import("./api.js").Side} */
  get #human() {
    return this.#form.side.value;
  }

  get #againstComputer() {
    return this.#form.opponent.value === "computer";
  }

  /** @param {Timeline} timeline */
  #computerMoves({ frame }) {
    return this.#againstComputer && frame.turn !== this.#human && !frame.ending;
  }

  /** @param {import("./api.js").Side} first */
  #opening(first) {
    return `${this.#form.stones.value}-`.repeat(LETTERS.length) + `0-0-${first[0]}`;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Timeline>}
   */
  async #restore(signal) {
    const saved = recall("game");
    const kept = saved && (await Timeline.load(saved.query, signal).catch(() => null));
    if (kept) return kept.at(Number(saved.cursor) || 0);
    return Timeline.load(
      { position: this.#opening("South"), rules: this.#form.rules.value },
      signal,
    );
  }

  /** @param {HTMLInputElement} control */
  #onSetting({ name }) {
    const timeline = this.#timeline;
    if (!timeline) return;
    const needsNewGame = name === "rules" || name === "stones";
    run(async (signal) => {
      if (needsNewGame && timeline.game.plies.length === 0)
        return this.#newGame(this.#opening("South"), signal);
      if (needsNewGame) notify("That will hold from the next new game.");
      this.#seatPlayers();
      await this.#resume(timeline, signal);
    });
  }

  #seatPlayers() {
    const alone = this.#againstComputer;
    this.#form.side.disabled = false; // FormData passes over what is disabled
    this.#stage.names = alone ? namesAgainstComputer(this.#human) : SIDE_NAMES;
    this.#stage.face(alone ? this.#human : "South");
    remember("settings", Object.fromEntries(new FormData(this.#form)));
    this.#form.side.disabled = !alone;
  }

  /**
   * @param {string} position
   * @param {AbortSignal} signal
   */
  async #newGame(position, signal) {
    this.#seatPlayers();
    await this.#resume(
      await Timeline.load({ position, rules: this.#form.rules.value }, signal),
      signal,
    );
  }

  /** @param {Timeline} timeline */
  #keep(timeline) {
    this.#timeline = timeline;
    remember("game", { query: timeline.end.query, cursor: timeline.cursor });
  }

  /**
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   */
  async #resume(timeline, signal) {
    this.#keep(timeline);
    this.#stage.show(timeline);
    await this.#nextTurn(timeline, signal);
  }

  /**
   * @param {string} move
   * @param {AbortSignal} signal
   */
  async #play(move, signal) {
    if (!this.#timeline) return;
    const timeline = await this.#timeline.play([move], signal);
    this.#keep(timeline);
    this.#thinking = this.restsAt(timeline) ? undefined : signal;
    await this.#stage.showMove(timeline, signal);
    await this.#nextTurn(timeline, signal);
  }

  /**
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   */
  async #nextTurn(timeline, signal) {
    if (this.#stage.sayEnding()) return;
    const { turn } = timeline.frame;
    const rules = `${RULE_NAMES[timeline.game.rules]} rules.`;
    if (!this.#againstComputer) {
      this.#stage.say(`${turn} to move`, `${rules} Choose a pit, or press its letter.`);
    } else if (turn === this.#human) {
      const orGo =
        timeline.cursor === 0 ? "press Go to let the computer start" : "press its letter";
      this.#stage.say("Your move", `${rules} Choose a pit, or ${orGo}.`);
    } else if (this.#form.wait.checked || !timeline.atEnd) {
      this.#stage.say("The computer waits for Go", `${rules} Press Go, or sow a pit for ${turn}.`);
    } else {
      await this.#think(THINKING_TIME, signal);
    }
  }

  /**
   * @param {string} time
   * @param {AbortSignal} signal
   */
  async #think(time, signal) {
    this.#stage.say("The computer is thinking…", "Press Go to have it move now.");
    this.#thinking = signal;
    const query = { ...this.#timeline?.query, level: this.#form.level.value, time };
    const { move } = await getMove(query, signal).catch((error) => {
      if (!signal.aborted) {
        this.#thinking = undefined;
        this.#stage.say("The computer could not move", "Press Go to try again.");
      }
      throw error;
    });
    this.#stage.say(`The computer plays ${move}`);
    await this.#play(move, signal);
  }
}
