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
 * @property {string | null} fault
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
 * @property {{ stones: number, command: string } | null} next
 */

/** @typedef {Record<string, string | number | undefined>} Query */

/**
 * @param {string} name
 * @param {Query} query parameters that are empty or undefined are left out
 * @param {AbortSignal} [signal]
 * @param {string} [body]
 * @returns {Promise<any>}
 */
async function call(name, query, signal, body) {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) {
    if (value !== undefined && value !== "") search.set(key, String(value));
  }
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`api/${name}?${search}`, { method, body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is “awari serve” still running?");
  });
  const json = await response.json();
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(json.error);
  return json;
}

/** @type {(query: Query, signal: AbortSignal) => Promise<Game>} */
export const getGame = (query, signal) => call("game", query, signal);

/** @type {(query: Query, signal: AbortSignal) => Promise<Answer>} */
export const getAnswer = (query, signal) => call("query", { ...query, words: 1 }, signal);

/** @type {(query: Query, signal: AbortSignal) => Promise<{ move: string }>} */
export const getMove = (query, signal) => call("move", query, signal);

/** @type {(query: Query, signal: AbortSignal) => Promise<{ position: string }>} */
export const getPractice = (query, signal) => call("practice", query, signal);

/** @type {(query: Query) => Promise<{ record: string }>} */
export const getRecord = (query) => call("record", query);

/** @type {(query: Query, signal?: AbortSignal) => Promise<Shelf>} */
export const getTables = (query, signal) => call("tables", query, signal);

/** @type {(query: Query, record: string, signal: AbortSignal) => Promise<Replay>} */
export const getReplay = (query, record, signal) => call("replay", query, signal, record);

/** @type {(query: Query, record: string, signal: AbortSignal) => Promise<{ moves: ReviewedMove[] }>} */
export const getReview = (query, record, signal) => call("review", query, signal, record);
