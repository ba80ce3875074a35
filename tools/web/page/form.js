// A form whose fields are held in the state.
import { byId, focusStage } from "./dom.js";

/** @type {(field: HTMLInputElement) => string} */
const valueOf = (field) => (field.type === "checkbox" && !field.checked ? "" : field.value);

export class Form {
  #inputs;

  /**
   * @param {string} id
   * @param {import("./inputs.js").Inputs} inputs
   * @param {object} actions which are applied as inputs
   * @param {(name: string, value: string) => unknown} actions.edit at each key or choice
   * @param {() => unknown} [actions.submit]
   */
  constructor(id, inputs, { edit, submit }) {
    this.#inputs = inputs;
    this.element = /** @type {HTMLFormElement} */ (byId(id));
    this.element.oninput = (event) => {
      const field = /** @type {HTMLInputElement} */ (event.target);
      const [name, value] = [field.name, valueOf(field)];
      if (name) inputs.add("a change to the form", () => edit(name, value), { standsAlone: true });
    };
    this.element.onsubmit = (event) => {
      event.preventDefault();
      if (!submit) return;
      // Or Space would submit it again, and a pit's letter would be typed into it.
      focusStage();
      inputs.add(event.submitter?.textContent?.trim() ?? id, submit, { far: true });
    };
  }

  /**
   * While inputs wait, the fields are ahead of the state and are left alone. So is a field that is
   * right already, which would lose its selection.
   * @param {Record<string, string>} values by name; those without a field are passed over
   */
  show(values) {
    if (!this.#inputs.done) return;
    for (const [name, value] of Object.entries(values)) {
      const field = /** @type {HTMLInputElement | null} */ (this.element.elements.namedItem(name));
      if (!field || valueOf(field) === value) continue;
      if (field.type === "checkbox") field.checked = Boolean(value);
      else field.value = value;
    }
  }
}
