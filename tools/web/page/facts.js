// What the server has said. An answer is filed under its question and can be had only by asking that
// question, so one that comes late can never be drawn on another position.
import { RequestError, send, urlOf } from "./api.js";

/**
 * @template T
 * @typedef {import("./api.js").Request<T>} Request
 */

/** One question, from when it is asked until nothing needs it. */
class Fact {
  /** @type {any} */
  answer;
  /** @type {RequestError | undefined} */
  error;
  #dropped = new AbortController();
  #onChange;

  /**
   * @param {Request<unknown>} request
   * @param {() => void} onChange
   */
  constructor(request, onChange) {
    this.request = request;
    this.#onChange = onChange;
    this.settled = this.#ask(request.delayMs);
  }

  drop() {
    this.#dropped.abort();
  }

  /** @param {number} [delayMs] */
  async #ask(delayMs) {
    const { signal } = this.#dropped;
    if (delayMs) await new Promise((resolve) => setTimeout(resolve, delayMs));
    if (signal.aborted) return;
    try {
      [this.answer, this.error] = [await send(this.request, signal), undefined];
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      [this.answer, this.error] = [undefined, error];
    }
    if (signal.aborted) return;
    this.#onChange();
    if (this.request.refreshMs) this.#ask(this.request.refreshMs);
  }
}

export class Facts {
  /** @type {Map<string, Fact>} */
  #filed = new Map();
  /** @type {Set<Fact>} by the latest drawing */
  #shown = new Set();
  /** @type {Set<Fact>} by inputs, since there last were none */
  #awaited = new Set();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * For drawing: the answer, if it is here. If not, the page is drawn again when it comes or fails.
   * @template T
   * @param {Request<T>} request
   * @returns {T | undefined}
   */
  peek(request) {
    const fact = this.#find(request);
    this.#shown.add(fact);
    return fact.answer;
  }

  /**
   * For an input, which holds up those behind it.
   * @template T
   * @param {Request<T>} request
   * @returns {Promise<T>}
   */
  async get(request) {
    const fact = this.#find(request);
    this.#awaited.add(fact);
    await fact.settled;
    if (fact.error) throw fact.error;
    return fact.answer;
  }

  /**
   * Runs a drawing, tells how its questions stand, and drops all others with their requests.
   * @template T
   * @param {() => T} draw
   * @param {boolean} inputsAreDone
   */
  survey(draw, inputsAreDone) {
    this.#shown.clear();
    if (inputsAreDone) this.#awaited.clear();
    const drawn = draw();
    this.#drop((fact) => !this.#shown.has(fact) && !this.#awaited.has(fact));
    const facts = [...this.#shown];
    const { request, error } = facts.find((fact) => fact.error) ?? {};
    return {
      drawn,
      pending: facts.some((fact) => !fact.answer && !fact.error),
      failure: request && error && { headline: request.failure, error },
    };
  }

  /** Has whatever failed asked again. */
  retry() {
    this.#drop((fact) => fact.error?.final === false);
    this.#onChange();
  }

  /** @param {Request<unknown>} request */
  #find(request) {
    const key = `${urlOf(request)} ${request.body ?? ""}`;
    const fact = this.#filed.get(key) ?? new Fact(request, this.#onChange);
    this.#filed.set(key, fact);
    return fact;
  }

  /** @param {(fact: Fact) => boolean} goes */
  #drop(goes) {
    for (const [key, fact] of this.#filed) {
      if (!goes(fact)) continue;
      fact.drop();
      this.#filed.delete(key);
    }
  }
}
