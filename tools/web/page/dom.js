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
  element.onclick = action;
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element "${id}".`);
  return element;
}

/**
 * Writes to a live region. Text that is there already is left, or it would be read out again.
 * @param {string} id
 * @param {string} text
 */
export function announce(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * A form whose submission calls `action` and does not leave the page.
 * @param {string} id
 * @param {() => void} action
 */
export function form(id, action) {
  const element = /** @type {HTMLFormElement} */ (byId(id));
  element.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  return element;
}
