// The server's API, which docs/web.md describes. All rules live there; the page only draws.

/** @typedef {"South" | "North"} Side */
/** @typedef {"win" | "draw" | "loss"} Result */

/**
 * One position of a game. Pits are numbered 0 to 11, A to F and then a to f.
 * @typedef {object} Frame
 * @property {string} position
 * @property {number[]} pits
 * @property {number[]} stores South's and North's; where they are unknown, what has been won so far
 * @property {Side} turn
 * @property {(string | null)[]} refusals why each of the mover's six pits cannot be sown
 * @property {{ reason: string, text: string, score: number[] } | null} ending
 */

/**
 * @typedef {object} Ply
 * @property {string} move the pit's letter
 * @property {string} text such as "C(4) 2"
 * @property {Side} side
 * @property {number} pit
 * @property {number[]} path the pit that each stone falls into
 * @property {number} captured
 * @property {number[]} taken the pits that it captures
 */

/** @typedef {{ rules: string, stores_known: boolean, frames: Frame[], plies: Ply[] }} Game */

/**
 * @typedef {object} Worth
 * @property {boolean} exact
 * @property {number} estimate
 * @property {Result | null} result
 * @property {string} words with the mover as their subject
 */
/** @typedef {Worth & { move: string, text: string }} MoveWorth */
/**
 * @typedef {object} Advice
 * @property {MoveWorth[]} moves best first
 * @property {string | null} [best]
 * @property {number} stones
 * @property {number} [missing]
 * @property {string} [distance_words]
 * @property {boolean} [progress]
 * @property {string[]} [line]
 * @property {boolean} [line_stopped] whether the line ends before the game does
 * @property {boolean} [line_exact] whether every move of the line is proved
 */
/** @typedef {Worth & Advice} Answer */

/**
 * @typedef {object} Replay
 * @property {Record<string, string>[]} games the tags of every game in the record
 * @property {Game} game
 * @property {number} first_number of its first move
 * @property {string | null} fault why it stops early
 * @property {string | null} doubt a sign that it was played by other rules
 */

/**
 * @typedef {object} ReviewedMove
 * @property {"proved" | "estimated" | null} mistake
 * @property {number} loss
 * @property {boolean} exact whether the loss is
 * @property {string[]} [better]
 * @property {{ words: string, margin: number, exact: boolean }} before
 * @property {{ words: string, margin: number, exact: boolean }} after
 */

/**
 * @typedef {object} Table
 * @property {number} stones
 * @property {number} boards
 * @property {number} bytes
 * @property {boolean} packed
 * @property {Record<string, number>} histogram
 * @property {string} [error]
 */
/**
 * @typedef {object} Shelf
 * @property {string} rules
 * @property {Table[]} tables
 * @property {number} covered all boards of up to this many stones are solved
 * @property {string} folder
 * @property {{ stones: number, command: string, cost?: Cost | null } | null} next
 */
/** @typedef {{ seconds: number, memory: number, disk: number, refusal: string | null }} Cost */

/** @typedef {Record<string, string | number | undefined>} Query */

/**
 * A question to the server.
 * @template T
 * @typedef {object} Request
 * @property {string} call
 * @property {Query} query parameters that are empty or undefined are left out
 * @property {string} failure the headline if the page needs the answer and does not get it
 * @property {string} [body]
 * @property {number} [delayMs] before it is sent, in case the user moves on
 * @property {number} [refreshMs] after which it is asked again, as long as it is shown
 * @property {T} [answer] never set; it gives the answer its type
 */

// Longer than the server's own limits on waiting and searching together.
const PATIENCE_MS = 30_000;
// Someone who steps quickly through a game should not start a search at every move.
export const SEARCH_DELAY_MS = 200;

export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {boolean} final whether the server refuses the question itself, so that a retry is no use
   */
  constructor(message, final = false) {
    super(message);
    this.final = final;
  }
}

/** @param {Request<unknown>} request */
export function urlOf({ call, query }) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return `api/${call}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/**
 * @template T
 * @param {Request<T>} request
 * @param {AbortSignal} signal
 * @returns {Promise<T>} or a RequestError
 */
export async function send(request, signal) {
  const { body } = request;
  let response, text;
  try {
    response = await fetch(urlOf(request), {
      method: body === undefined ? "GET" : "POST",
      body,
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    text = await response.text();
  } catch {
    throw new RequestError("The server does not answer. Is “awari serve” still running?");
  }
  const json = jsonOrNull(text);
  if (response.ok && json) return json;
  if (typeof json?.error === "string")
    throw new RequestError(json.error, [400, 413, 414].includes(response.status));
  throw new RequestError(
    `Something other than “awari serve” answered, with status ${response.status}. ` +
      "Check that it is running, and any proxy in front of it.",
  );
}

/** @param {string} text */
function jsonOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @type {(query: Query, failure?: string) => Request<Game>} */
export const askGame = (query, failure = "The board could not be brought up to date") => ({
  call: "game",
  query,
  failure,
});

/** @type {(query: Query, failure: string, delayMs?: number) => Request<Answer>} */
export const askValue = (query, failure, delayMs) => ({
  call: "query",
  query: { ...query, words: 1 },
  failure,
  delayMs,
});

/** @type {(query: Query) => Request<{ move: string }>} */
export const askMove = (query) => ({ call: "move", query, failure: "The computer could not move" });

/** @type {(query: Query) => Request<{ position: string, rules: string, goal: string }>} */
export const askDeal = (query) => ({ call: "practice", query, failure: "No ending was dealt" });

/** @type {(query: Query) => Request<{ record: string }>} */
export const askRecord = (query) => ({ call: "record", query, failure: "No record was written" });

/** @type {(query: Query, refreshMs?: number) => Request<Shelf>} */
export const askTables = (query, refreshMs) => ({
  call: "tables",
  query,
  failure: "The tables could not be listed",
  refreshMs,
});

/** @type {(query: Query, record: string) => Request<Replay>} */
export const askReplay = (query, record) => ({
  call: "replay",
  query,
  body: record,
  failure: "The record could not be read",
});

/** @type {(query: Query, record: string) => Request<{ moves: ReviewedMove[] }>} */
export const askReview = (query, record) => ({
  call: "review",
  query,
  body: record,
  failure: "The review has stopped",
});
