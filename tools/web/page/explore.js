// Any position, with what each of its moves is worth.
import { SEARCH_DELAY_MS, askValue } from "./api.js";
import { byId, write } from "./dom.js";
import {
  editOf,
  emptied,
  excessOf,
  makePitFields,
  positionOf,
  withRowsSwapped,
  withStones,
} from "./editor.js";
import { Form } from "./form.js";
import { Refusal } from "./inputs.js";
import { addressOf, lineFrom, playedOn, queryOf } from "./timeline.js";
import { View, letterOf } from "./view.js";
import { endingOf } from "./words.js";
import { drawWorths, sourceOf } from "./worths.js";

/** @typedef {import("./editor.js").Fields} Fields */
/** @typedef {import("./timeline.js").Line} Line */
/** @typedef {import("./timeline.js").Timeline} Timeline */

const NO_VALUE = "The position could not be valued";
const EDITING_HELP =
  "Editing: choose a pit to add a stone. To take one away, hold Shift or change its number.";

/** @type {(line: Line) => import("./api.js").Request<import("./api.js").Answer>} */
const askSearch = (line) =>
  askValue({ ...queryOf(line), time: "1s", line: "exact" }, NO_VALUE, SEARCH_DELAY_MS);

export class ExploreView extends View {
  #form = new Form("position-form", this.inputs, {
    edit: (name, value) =>
      name === "rules" ? this.#chooseRules(value) : this.store.patch("explore", { pasted: value }),
    submit: () => this.#showPasted(),
  });
  #editorForm = new Form("editor-form", this.inputs, {
    edit: (name, value) => this.#edit((fields) => ({ ...fields, [name]: value })),
    submit: () => this.settledTimeline(),
  });

  /**
   * @param {string} name
   * @param {import("./view.js").Context} context
   */
  constructor(name, context) {
    super(name, context);
    makePitFields();
    const { inputs, store } = this;
    byId("editor-toggle").onclick = (event) => {
      event.preventDefault();
      inputs.add("Edit the position", () =>
        this.#state.editor ? this.settledTimeline() : this.#edit((same) => same),
      );
    };
    this.onPress("clear", () => this.#edit(emptied));
    this.onPress("cancel-edit", () => store.patch("explore", { editor: null }), { far: true });
    this.#editorForm.element.onchange = (event) => {
      const field = /** @type {HTMLInputElement} */ (event.target).name;
      const tidy = () => this.#state.editor && this.#edit((fields) => this.#tidied(fields, field));
      inputs.add("", tidy, { standsAlone: true });
    };
  }

  get address() {
    return addressOf(this.name, this.#state.line);
  }

  get #state() {
    return this.store.state.explore;
  }

  /** @returns {Line} what the board shows, which is the edit as soon as that changes anything */
  get #line() {
    const { line, editor } = this.#state;
    const start = editor && positionOf(editor.fields);
    return start && start !== editor.from ? lineFrom(start, line.rules) : line;
  }

  /** @returns {import("./stage.js").Scene} */
  present() {
    const { editor, pasted, chosenRules } = this.#state;
    const line = this.#line;
    const { position, rules } = queryOf(line);
    this.#form.show(
      pasted === null ? { position, rules } : { position: pasted, rules: chosenRules },
    );
    this.#editorForm.show(editor?.fields ?? {});
    write("editor-problem", editor ? excessOf(editor.fields) : "");
    byId("editor").toggleAttribute("open", Boolean(editor));

    const timeline = this.peekTimeline(line, editor ? "The edit cannot be shown" : undefined);
    const { answer, words } = timeline ? this.#peekAnswer(timeline, line) : {};
    const board = addressOf(this.name, line);
    drawWorths(answer, timeline?.lead ?? 0, board, (moves, shown) =>
      this.inputs.add(moves[shown - 1], () => this.#playFrom(board, moves, shown), {
        far: true,
      }),
    );
    if (!timeline) return {};
    return {
      timeline,
      ...words,
      ...(editor && { detail: EDITING_HELP, everyPit: true }),
      worths: answer?.moves,
      suggested: answer?.best,
      buttons: { go: { text: "Play the best move", idle: Boolean(timeline.frame.ending) } },
    };
  }

  /**
   * What the tables know comes at once. The search, or the line of perfect play, follows.
   * @param {Timeline} timeline
   * @param {Line} line
   */
  #peekAnswer(timeline, line) {
    const { turn, ending } = timeline.frame;
    if (ending) return { words: endingOf(timeline, this.names) };
    const known = this.facts.peek(askValue({ ...queryOf(line), best: 0, time: 0 }, NO_VALUE));
    const searched = this.facts.peek(askSearch(line));
    const answer = searched ?? known;
    const headline = answer ? `${turn}, to move, ${answer.words}` : `${turn} to move`;
    const detail = searched ? sourceOf(searched) : known?.exact ? "" : "Searching…";
    return { answer, words: { headline, detail } };
  }

  /** Whatever needs the position ends the editing first. */
  async settledTimeline() {
    const line = this.#line;
    const timeline = await this.getTimeline(line);
    if (line !== this.#state.line) this.#show(timeline.line);
    else if (this.#state.editor) this.store.patch("explore", { editor: null });
    return timeline;
  }

  /** @param {number} cursor */
  setCursor(cursor) {
    if (cursor !== this.#state.line.cursor) this.#show({ ...this.#state.line, cursor });
  }

  /** @param {import("./view.js").Choice} choice */
  async sow(choice) {
    const { editor } = this.#state;
    if (editor) {
      const letter = letterOf(choice, editor.fields.turn === "South" ? "South" : "North");
      return this.#edit((fields) => withStones(fields, letter, choice.shift ? -1 : 1));
    }
    this.#show(playedOn(this.#line, this.legalMove(await this.settledTimeline(), choice)));
  }

  async go() {
    await this.timelineInPlay();
    const { best } = await this.facts.get(askSearch(this.#line));
    if (!best) throw new Refusal("No move is known to be best here. Choose a pit.");
    this.#show(playedOn(this.#line, best));
  }

  /** @type {View["followLink"]} */
  async followLink(query) {
    // Back, Forward and a reload within one game keep the moves that follow.
    const { line } = this.#state;
    for (let cursor = 0; cursor <= line.moves.length && query.rules === line.rules; ++cursor) {
      if (queryOf(line, cursor).position === query.position) return this.setCursor(cursor);
    }
    this.explore(await this.#read(query));
  }

  /**
   * Shows a position from elsewhere, whose rules then hold for what is pasted.
   * @param {Line} line
   */
  explore(line) {
    this.#show(line);
    this.store.patch("explore", { chosenRules: line.rules, pasted: null });
  }

  /** A notation that implies its rules has them for itself alone. */
  async #showPasted() {
    const { pasted, chosenRules } = this.#state;
    if (pasted === null) return this.settledTimeline();
    this.#show(await this.#read({ position: pasted, fallback: chosenRules }));
    this.store.patch("explore", { pasted: null });
  }

  /** @param {string} rules for the text that waits to be shown, or else for the board */
  async #chooseRules(rules) {
    if (this.#state.pasted === null) {
      let line = { ...this.#state.line, rules };
      // The moves after the board go only if these rules do not allow them.
      await this.getTimeline(line).catch(async (error) => {
        if (!error.final) throw error;
        line = await this.#read(queryOf(line));
      });
      this.store.patch("explore", { line });
    }
    this.store.patch("explore", { chosenRules: rules });
  }

  /**
   * @param {string} board the address of the position and rules that the moves were offered for
   * @param {string} moves
   * @param {number} shown
   */
  async #playFrom(board, moves, shown) {
    if (addressOf(this.name, this.#line) !== board)
      throw new Refusal(
        `${moves[shown - 1]} was not played: the position or its rules had changed.`,
      );
    await this.settledTimeline();
    this.#show(playedOn(this.#line, moves, shown));
  }

  /** @param {(fields: Fields) => Fields} change */
  async #edit(change) {
    const editor = this.#state.editor ?? editOf(await this.settledTimeline());
    this.store.patch("explore", {
      editor: { ...editor, fields: change(editor.fields) },
    });
  }

  /**
   * For when the user has finished with a field, since a field is blank for a moment while it is typed.
   * @param {Fields} fields
   * @param {string} name
   */
  #tidied(fields, name) {
    // The stores are known together or not at all.
    const blanked = (name === "south" || name === "north") && !fields[name];
    const tidy = blanked ? { ...fields, south: "", north: "" } : fields;
    if (tidy.south || tidy.north || fields.turn === "South") return tidy;
    this.inputs.tell("With unknown stores the mover is called South, so the rows swapped.");
    return withRowsSwapped(tidy);
  }

  /** @param {import("./api.js").Query} query */
  async #read(query) {
    return (await this.readTimeline(query)).line;
  }

  /** @param {Line} line */
  #show(line) {
    this.store.patch("explore", { line, pasted: this.#state.pasted || null, editor: null });
  }
}
