// Making and finding elements. Text only ever becomes text nodes, so no record can carry markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} text
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(text, action, attributes = {}) {
  const element = html("button", attributes, text);
  // The second half of a double click would land on whatever the first has put in its place.
  element.onclick = ({ detail }) => detail > 1 || action();
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element "${id}".`);
  return element;
}

/**
 * Text that is there already is left, or it would lose its selection and be read out again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Replaces an element's children, unless they were made from the same data. The focus stays on
 * a button that is there again.
 * @param {Element} element
 * @param {unknown} data all that `make` depends on
 * @param {() => (Node | string)[]} make
 */
export function redraw(element, data, make) {
  const key = JSON.stringify([data]);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const focused = element.querySelector(":focus")?.textContent;
  element.replaceChildren(...make());
  const buttons = [...element.querySelectorAll("button")];
  buttons.find(({ textContent }) => textContent === focused)?.focus({ preventScroll: true });
}

/**
 * Has the browser save a file.
 * @param {string} text
 * @param {string} name
 */
export function download(text, name) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  html("a", { href, download: name }).click();
}

/** Takes the focus from a list or a button, where a key would do something else than play. */
export function focusStage() {
  byId("stage").focus({ preventScroll: true });
}
