// The queue through which all that the user does must pass. An input waits for those before it, and
// is then judged on the state that they left: it is applied, or a notice says why not.
import { RequestError } from "./api.js";
import { recall, remember } from "./storage.js";
import { capitalised } from "./words.js";

/**
 * @typedef {object} Input
 * @property {string} label what the user would call it
 * @property {() => unknown} apply may be async, and may throw a Refusal or a RequestError
 * @property {boolean} [far] whether its control may be scrolled away from the board, which is then
 *   brought into view
 * @property {boolean} [standsAlone] whether it means the same whatever became of those before it
 */

/**
 * @typedef {object} Notice
 * @property {string} cause
 * @property {Input[]} undone the inputs to name, beyond any that the cause does
 * @property {boolean} repeatable whether a request failed them, and nothing was done since
 */

// A notice outlives the inputs of this long after it, so that a fast typist gets to see it.
const LEAST_NOTICE_MS = 2000;
const LONGEST_NOTICE_MS = 9000;
const MOST_NOTICES = 2;

/** Why an input does not apply, in words for the user. */
export class Refusal extends Error {}

export class Inputs {
  /** @type {Input[]} the first is being applied */
  #queue = [];
  /** @type {Notice[]} */
  #notices = [];
  #noticeTime = 0;
  #noticeTimer = 0;
  #farInputApplied = false;
  #facts;
  #onChange;

  /**
   * @param {import("./facts.js").Facts} facts
   * @param {() => void} onChange
   */
  constructor(facts, onChange) {
    this.#facts = facts;
    this.#onChange = onChange;
    const lost = recall("sessionStorage", "lost");
    remember("sessionStorage", "lost", null);
    if (lost) this.tell(`Not done before the page was reloaded: ${lost}.`);
    addEventListener("pagehide", () => {
      remember("sessionStorage", "lost", labelsOf(this.#queue) || null);
    });
  }

  get done() {
    return this.#queue.length === 0;
  }

  get notice() {
    const texts = this.#notices.map(({ cause, undone }) =>
      labelsOf(undone) ? `${cause} Not done: ${labelsOf(undone)}.` : cause,
    );
    return texts.join(" ");
  }

  get canRepeat() {
    return this.#notices.some((notice) => notice.repeatable);
  }

  /**
   * @param {string} label
   * @param {Input["apply"]} apply
   * @param {Pick<Input, "far" | "standsAlone">} kind
   */
  add(label, apply, kind = {}) {
    // An input asks again for what has failed, but not while a failure holds up others: a key must
    // then fail as they did and join them, or it would be sown out of turn.
    if (!this.canRepeat || kind.far) this.#facts.retry();
    if (!this.canRepeat) this.#expireNotices();
    this.#queue.push({ label, apply, ...kind });
    this.#onChange();
    if (this.#queue.length === 1) this.#applyAll();
  }

  /** Whether a far input was applied since this was last asked. */
  takeFarInput() {
    const applied = this.#farInputApplied;
    this.#farInputApplied = false;
    return applied;
  }

  /** Asks again for whatever failed, and gives again the inputs that it held up. */
  tryAgain() {
    const inputs = this.#notices.flatMap((notice) => (notice.repeatable ? notice.undone : []));
    this.#setNotices([]);
    this.#facts.retry();
    for (const input of inputs) this.add(input.label, input.apply, input);
  }

  /**
   * @param {string} text
   * @param {Input[]} undone
   * @param {boolean} repeatable
   */
  tell(text, undone = [], repeatable = false) {
    const cause = capitalised(text);
    const same = this.#notices.find((notice) => notice.cause === cause);
    const notice = {
      cause,
      undone: [...(same?.repeatable ? same.undone : []), ...undone],
      repeatable,
    };
    this.#noticeTime = performance.now();
    this.#setNotices(
      [...this.#notices.filter((each) => each !== same), notice].slice(-MOST_NOTICES),
    );
  }

  /**
   * @param {Notice[]} notices
   * @param {number} ms until they go, unless they offer a retry
   */
  #setNotices(notices, ms = LONGEST_NOTICE_MS) {
    this.#notices = notices;
    clearTimeout(this.#noticeTimer);
    if (notices.length && !this.canRepeat)
      this.#noticeTimer = setTimeout(() => this.#setNotices([]), ms);
    this.#onChange();
  }

  /** The user has gone on, so the notices go as soon as they have been up for long enough. */
  #expireNotices() {
    const left = this.#noticeTime + LEAST_NOTICE_MS - performance.now();
    this.#setNotices(left > 0 ? this.#notices : [], left);
  }

  async #applyAll() {
    for (; !this.done; this.#queue.shift(), this.#onChange()) {
      const [input] = this.#queue;
      try {
        await input.apply();
        if (input.far) this.#farInputApplied = true;
        if (!this.canRepeat || (input.standsAlone && !input.far)) continue;
        this.#setNotices(this.#notices.map((notice) => ({ ...notice, repeatable: false })));
        this.#expireNotices();
      } catch (error) {
        this.#refuse(input, error);
      }
    }
  }

  /**
   * The inputs that wait behind it were meant for the board that it would have left, and go with it.
   * @param {Input} input
   * @param {unknown} error
   */
  #refuse(input, error) {
    const behind = this.#queue.splice(1);
    this.#queue.push(...behind.filter((each) => each.standsAlone));
    const dependent = behind.filter((each) => !each.standsAlone);
    const repeatable = error instanceof RequestError && !error.final;
    const message = error instanceof Error ? error.message : String(error);
    this.tell(message, repeatable ? [input, ...dependent] : dependent, repeatable);
    if (!(error instanceof RequestError || error instanceof Refusal)) reportError(error);
  }
}

/** @param {Input[]} inputs */
function labelsOf(inputs) {
  const labels = inputs.map((input) => input.label).filter(Boolean);
  return labels.filter((label, at) => label.length === 1 || label !== labels[at - 1]).join(", ");
}
