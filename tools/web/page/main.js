// Fills in the fixed parts of the page, and starts it.
import { byId, html } from "./dom.js";
import { Page } from "./page.js";
import { recall, remember } from "./storage.js";
import { RULE_NAMES } from "./words.js";

const root = document.documentElement;
root.dataset.theme = recall("localStorage", "theme") ?? "";
byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  remember("localStorage", "theme", root.dataset.theme);
};
byId("open-rules").onclick = () => /** @type {HTMLDialogElement} */ (byId("rules")).showModal();

for (const select of document.querySelectorAll("select[name=rules]")) {
  for (const [value, name] of Object.entries(RULE_NAMES))
    select.append(html("option", { value }, name));
}

new Page();
