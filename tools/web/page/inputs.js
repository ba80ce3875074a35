// The queue through which all that the user does must pass. An input waits for those before it, and
// is then judged on the state that they left: it is applied, or a notice says why not. So the
// outcome does not depend on how fast the server is.
import { RequestError } from "./api.js";
import { recall, remember } from "./storage.js";
import { capitalised } from "./words.js";

/**
 * @typedef {object} Input
 * @property {string} label what the user would call it
 * @property {() => unknown} apply may be async, and may throw a Refusal or a RequestError
 * @property {boolean} [far] whether its control may be scrolled away from the board
 */

/**
 * @typedef {object} Notice
 * @property {string} cause
 * @property {Input[]} undone the inputs that a failed request held up
 * @property {boolean} repeatable whether they could be given again, as nothing was done since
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
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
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
      undone.length ? `Not done: ${labelsOf(undone)}. ${cause}` : cause,
    );
    return texts.join(" ");
  }

  get canRepeat() {
    return this.#notices.some((notice) => notice.repeatable);
  }

  /**
   * From a key, the board, a button beside it or a field.
   * @param {string} label
   * @param {Input["apply"]} apply
   */
  add(label, apply) {
    this.#enqueue({ label, apply });
  }

  /**
   * From a control further down, after which the board is brought into view.
   * @param {string} label
   * @param {Input["apply"]} apply
   */
  addFromAfar(label, apply) {
    this.#enqueue({ label, apply, far: true });
  }

  /** Whether such an input was applied since this was last asked. */
  takeFarInput() {
    const applied = this.#farInputApplied;
    this.#farInputApplied = false;
    return applied;
  }

  /** Gives again the inputs that a failed request held up. */
  repeat() {
    const inputs = this.#notices.flatMap((notice) => (notice.repeatable ? notice.undone : []));
    this.#setNotices([]);
    for (const input of inputs) this.#enqueue(input);
  }

  /**
   * @param {string} text
   * @param {Input} [undone]
   */
  tell(text, undone) {
    const cause = capitalised(text);
    const same = this.#notices.find((notice) => notice.cause === cause);
    const earlier = same?.repeatable ? same.undone : [];
    const notice = {
      cause,
      undone: undone ? [...earlier, undone] : [],
      repeatable: Boolean(undone),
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

  /** @param {Input} input */
  #enqueue(input) {
    // Inputs that were held up stay together, since a move means nothing without those before it.
    if (!this.canRepeat) this.#expireNotices();
    this.#queue.push(input);
    this.#onChange();
    if (this.#queue.length === 1) this.#applyAll();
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
        if (!this.canRepeat) continue;
        this.#setNotices(this.#notices.map((notice) => ({ ...notice, repeatable: false })));
        this.#expireNotices();
      } catch (error) {
        if (error instanceof RequestError)
          this.tell(error.message, error.final ? undefined : input);
        else if (error instanceof Refusal) this.tell(error.message);
        else {
          this.tell(`Not done: ${input.label}. ${error}`);
          reportError(error);
        }
      }
    }
  }
}

/** @param {Input[]} inputs */
function labelsOf(inputs) {
  const labels = inputs.map((input) => input.label).filter(Boolean);
  return labels.filter((label, at) => label.length === 1 || label !== labels[at - 1]).join(", ");
}
