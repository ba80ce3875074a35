// The page does one thing at a time. Starting a task cancels the one before, with its requests and
// its animation, so a late answer can never be drawn on a newer position.
import { byId } from "./dom.js";

const NOTICE_MS = 9000;

let current = new AbortController();
let noticeTimer = 0;

/**
 * Tells the user why something was not done.
 * @param {string} text empty to take the last notice away
 */
export function notify(text) {
  // A message may begin with a path, which must stay as it is.
  byId("notice").textContent = text.replace(
    /^[a-z]+ /,
    (word) => word[0].toUpperCase() + word.slice(1),
  );
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, NOTICE_MS, "");
}

/** @param {unknown} error */
export function report(error) {
  notify(error instanceof Error ? error.message : String(error));
}

/** @param {(signal: AbortSignal) => Promise<unknown> | void} task */
export async function run(task) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  notify("");
  document.body.toggleAttribute("data-working", true);
  try {
    await task(signal);
  } catch (error) {
    if (!signal.aborted) report(error);
  }
  if (!signal.aborted) document.body.toggleAttribute("data-working", false);
}

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export async function pause(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}
