// Starts the page, and shows the view that the address names: #explore?position=…&rules=…
import { getGame, getRecord } from "./api.js";
import { byId, html } from "./dom.js";
import { ExploreView } from "./explore.js";
import { PlayView } from "./play.js";
import { PracticeView } from "./practice.js";
import { ReviewView } from "./review.js";
import { Stage } from "./stage.js";
import { recall, remember } from "./storage.js";
import { TablesView } from "./tables.js";
import { report, run } from "./task.js";
import { RULE_NAMES, SIDES } from "./words.js";

function setUpHeader() {
  const root = document.documentElement;
  root.dataset.theme = recall("theme") ?? "";
  byId("theme").onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    remember("theme", root.dataset.theme);
  };
  byId("open-rules").onclick = () => /** @type {HTMLDialogElement} */ (byId("rules")).showModal();
}

/** @param {string} usual the rules that the server was started with */
function offerRules(usual) {
  for (const select of document.querySelectorAll("select")) {
    if (select.name !== "rules") continue;
    const ownFirstChoice = select.length > 0;
    for (const [value, name] of Object.entries(RULE_NAMES))
      select.append(html("option", { value }, name));
    if (!ownFirstChoice) select.value = usual;
  }
}

/**
 * @param {Stage} stage
 * @param {ReviewView} review
 */
function offerRecords(stage, review) {
  const recordOfGame = async () => {
    // A record is read later, and by others, to whom "You" would mean nothing.
    const [south, north] = SIDES.map((side) => stage.names[side].replace(/^You$/, "Player"));
    return (await getRecord({ ...stage.timeline?.end.query, south, north })).record;
  };
  const save = (/** @type {string} */ record) => {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(record)}`;
    html("a", { href, download: "game.ogn" }).click();
  };
  const open = (/** @type {string} */ record) => {
    review.take(record);
    location.hash = "review";
  };
  byId("save").onclick = () => recordOfGame().then(save, report);
  byId("review-game").onclick = () => recordOfGame().then(open, report);
}

/**
 * @param {Stage} stage
 * @param {Map<string, import("./stage.js").View>} views
 */
function route(stage, views) {
  const [asked, query] = location.hash.slice(1).split("?");
  const name = views.has(asked) ? asked : "play";
  for (const part of document.querySelectorAll("[data-views]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(name));
  }
  for (const link of document.querySelectorAll("nav a")) {
    const current = link.getAttribute("href") === `#${name}`;
    link.ariaCurrent = current ? "page" : null;
    if (current) document.title = `${link.textContent} · Awari`;
  }
  stage.view = views.get(name);
  run((signal) => stage.view?.enter(new URLSearchParams(query), signal));
}

run(async (signal) => {
  setUpHeader();
  const { rules } = await getGame({ position: "startpos" }, signal);
  offerRules(rules);
  const stage = new Stage();
  const review = new ReviewView(stage, rules);
  const views = new Map(
    Object.entries({
      play: new PlayView(stage),
      explore: new ExploreView(stage),
      practise: new PracticeView(stage),
      review,
      tables: new TablesView(),
    }),
  );
  offerRecords(stage, review);
  window.onhashchange = () => route(stage, views);
  route(stage, views);
});
