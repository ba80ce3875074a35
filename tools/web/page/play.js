// A game against the computer, between two people, or on a real board with the computer's advice.
import { SEARCH_DELAY_MS, askValue } from "./api.js";
import { peekComputerMove, tooEarly } from "./computer.js";
import { GameForm } from "./game_form.js";
import { Refusal } from "./inputs.js";
import { namesOf, newGame, openingOf, startsAtOpening } from "./state.js";
import { lineFrom, playedOn, queryOf, queryOfWhole } from "./timeline.js";
import { View } from "./view.js";
import { RULE_NAMES, endingOf, inNames, other } from "./words.js";

/** @typedef {import("./stage.js").Scene} Scene */
/** @typedef {import("./state.js").KeptGame} KeptGame */
/** @typedef {import("./timeline.js").Timeline} Timeline */
/** @typedef {import("./state.js").Wish} Wish */

const THINKING_TIME = "1s";
const HURRIED_TIME = "50ms";

export class PlayView extends View {
  #form = new GameForm(this.store, this.inputs);

  get names() {
    return namesOf(this.#game);
  }

  get near() {
    return this.#game.near;
  }

  get #game() {
    return this.store.state.play.game;
  }

  /** Whether it is still open who starts. */
  get #atOpening() {
    return this.#game.cursor === 0 && startsAtOpening(this.#game);
  }

  /** @returns {Scene} */
  present() {
    this.#form.draw();
    const timeline = this.peekTimeline(this.#game);
    if (!timeline) return {};
    const words = endingOf(timeline, this.names) ?? this.#turnScene(timeline);
    const next = () => this.#noteScore(timeline);
    return { timeline, buttons: this.#buttons(timeline), next, ...words };
  }

  /** @param {Timeline} timeline */
  #buttons(timeline) {
    const { opponent } = this.#game;
    const { turn, ending } = timeline.frame;
    const computerMoves = this.#computerMoves(timeline);
    /** @type {import("./stage.js").Scene["buttons"]} */
    const buttons = {};
    if (opponent === "computer")
      buttons.go = { text: "Go", idle: !computerMoves && !this.#atOpening };
    else if (this.#atOpening) buttons.go = { text: `${other(turn)} starts` };
    if (opponent !== "advise") buttons.hint = { idle: Boolean(ending) || computerMoves };
    return buttons;
  }

  /**
   * @param {Timeline} timeline
   * @returns {Scene}
   */
  #turnScene(timeline) {
    const game = this.#game;
    const { wish } = this.store.state.play;
    const { turn } = timeline.frame;
    const rules = `${RULE_NAMES[game.rules]} rules.`;
    if (game.opponent === "advise") return this.#adviceScene(timeline, rules);
    if (this.#computerWaits(timeline)) {
      return {
        headline: "The computer waits for Go",
        detail: `${rules} Press Go${game.wait ? ", or sow a pit for it" : ""}.`,
      };
    }
    if (this.#computerMoves(timeline)) {
      const time = wish === "hurry" ? HURRIED_TIME : THINKING_TIME;
      const move = peekComputerMove(this.facts, game, { level: game.level, time });
      const next = move ? () => this.#play(move) : undefined;
      return {
        headline: "The computer is thinking…",
        detail: "Press Go to have it move now.",
        next,
      };
    }
    if (wish === "hint") {
      const advice = this.#peekAdvice(turn, "There is no hint");
      if (!advice) return { headline: "Looking for a hint…" };
      const { best, detail } = advice;
      return { headline: `Hint: ${best.text}`, detail, worths: [best], suggested: best.move };
    }
    const againstComputer = game.opponent === "computer";
    const otherwise =
      againstComputer && this.#atOpening
        ? "press Go to let the computer start"
        : "press its letter";
    return {
      headline: this.names[turn] === "You" ? "Your move" : `${this.names[turn]} to move`,
      detail: `${rules} Choose a pit, or ${otherwise}.`,
    };
  }

  /**
   * @param {Timeline} timeline
   * @param {string} rules
   * @returns {Scene}
   */
  #adviceScene({ frame: { turn } }, rules) {
    const [name, everyPit] = [this.names[turn], this.#atOpening];
    const help = `${rules} Enter the ${everyPit ? "first move, in either row" : "move that is played"}.`;
    const advice = this.#peekAdvice(turn, "There is no advice", SEARCH_DELAY_MS);
    if (!advice)
      return { headline: `${name} to move`, detail: `Looking for advice… ${help}`, everyPit };
    return {
      headline: inNames(`Advice for ${turn}: ${advice.best.text}`, this.names),
      detail: `${advice.detail} ${help}`,
      worths: advice.moves,
      suggested: advice.best.move,
      everyPit,
    };
  }

  /**
   * At full strength, whatever the level.
   * @param {import("./api.js").Side} mover
   * @param {string} failure
   * @param {number} [delayMs]
   */
  #peekAdvice(mover, failure, delayMs) {
    const query = { ...queryOf(this.#game), time: THINKING_TIME };
    const answer = this.facts.peek(askValue(query, failure, delayMs));
    if (!answer) return undefined;
    const best = answer.moves.find(({ move }) => move === answer.best) ?? answer.moves[0];
    const detail = inNames(`With it ${mover} ${best.words}.`, this.names);
    return { moves: answer.moves, best, detail };
  }

  /** @param {Timeline} timeline */
  #computerMoves({ frame }) {
    return this.#game.opponent === "computer" && frame.turn !== this.#game.side && !frame.ending;
  }

  /** @param {Timeline} timeline */
  #computerWaits(timeline) {
    const { wish } = this.store.state.play;
    if (!this.#computerMoves(timeline) || wish === "go" || wish === "hurry") return false;
    return wish === "hold" || Boolean(this.#game.wait) || !timeline.atEnd;
  }

  async settledTimeline() {
    const game = this.#game;
    const timeline = await this.getTimeline(game);
    if (this.#game.moves !== game.moves || this.#game.cursor !== game.cursor)
      throw new Refusal("Nothing was done here: the game has just changed in another tab.");
    this.#noteScore(timeline);
    return timeline;
  }

  /** @param {Timeline} timeline */
  restsAt(timeline) {
    return !this.#computerMoves(timeline) || Boolean(this.#game.wait);
  }

  /** @param {number} cursor */
  setCursor(cursor) {
    if (cursor === this.#game.cursor) return;
    this.#change({ cursor }, "");
    this.#form.applyIfAtStart();
  }

  turn() {
    this.#change({ near: other(this.near) });
  }

  /** @param {import("./view.js").Choice} choice */
  async sow(choice) {
    if (this.#game.opponent === "advise" && this.#atOpening && choice.side)
      this.#letStart(choice.side);
    const timeline = await this.settledTimeline();
    if (this.#computerMoves(timeline) && !(this.#game.wait && this.#computerWaits(timeline)))
      throw tooEarly(choice, this.#game.side);
    this.#play(this.legalMove(timeline, choice));
  }

  /** Never plays a person's move, so that it does no harm to press it twice or late. */
  async go() {
    const timeline = await this.timelineInPlay();
    if (this.#computerMoves(timeline)) {
      this.store.patch("play", { wish: this.#computerWaits(timeline) ? "go" : "hurry" });
    } else if (this.#atOpening) {
      this.#letStart(other(timeline.frame.turn));
      this.store.patch("play", { wish: "go" });
    } else if (this.#game.opponent !== "computer") {
      throw new Refusal("The computer plays no move in this game. Choose a pit.");
    } else {
      throw new Refusal("Go moves only for the computer, and it was your move.");
    }
  }

  async hint() {
    if (this.#game.opponent === "advise") throw new Refusal("The advice comes without asking.");
    if (this.#computerMoves(await this.timelineInPlay()))
      throw new Refusal("No hint was given: it was the computer's move.");
    this.store.patch("play", { wish: "hint" });
  }

  /** @type {View["followLink"]} */
  async followLink(query) {
    this.playFrom(await this.readTimeline(query));
  }

  /** @param {Timeline} timeline */
  playFrom({ line, frame }) {
    if (frame.ending) throw new Refusal("The game is over here, so there is nothing to play.");
    // The same position, played from twice, is listed once.
    const game = newGame({ ...this.#form.settings, side: frame.turn }, line);
    /** @type {(kept: KeptGame) => string} */
    const essence = (kept) => JSON.stringify([queryOfWhole(kept), kept.opponent, namesOf(kept)]);
    const twin = this.store.games.all.find((kept) => essence(kept) === essence(game));
    this.store.openGame({ ...game, id: twin?.id ?? game.id });
  }

  /** @param {import("./api.js").Side} first */
  #letStart(first) {
    const game = this.#game;
    const start = openingOf(game.stones, first);
    if (start === game.start) return;
    this.store.openGame({
      ...newGame(game, lineFrom(start, game.rules)),
      near: game.near,
    });
  }

  /**
   * For the list of games, which does not ask the server.
   * @param {Timeline} timeline
   */
  #noteScore({ game }) {
    const ending = game.frames.at(-1)?.ending;
    if (ending && !this.#game.score) this.#change({ score: game.stores_known ? ending.score : [] });
  }

  /** @param {string} move */
  #play(move) {
    this.#change(
      { ...playedOn(this.#game, move), played: Date.now(), score: null, takenBack: false },
      "",
    );
  }

  /**
   * @param {Partial<KeptGame>} changes
   * @param {Wish} wish
   */
  #change(changes, wish = this.store.state.play.wish) {
    this.store.patch("play", { game: { ...this.#game, ...changes }, wish });
  }
}
