// The page's one loop. Inputs change the state, and the server supplies facts; after either, all
// that is shown is worked out from those two again.
import { Address } from "./address.js";
import { listenToControls } from "./controls.js";
import { byId, focusStage, write } from "./dom.js";
import { ExploreView } from "./explore.js";
import { Facts } from "./facts.js";
import { offerHandovers } from "./handovers.js";
import { Inputs } from "./inputs.js";
import { PlayView } from "./play.js";
import { PracticeView } from "./practice.js";
import { ReviewView } from "./review.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";
import { TablesView } from "./tables.js";
import { LETTERS, ROW_PITS, SIDES } from "./words.js";

/** @typedef {import("./view.js").View} View */

// A list or a menu that a press opens may keep the release to itself.
const LONGEST_PRESS_MS = 500;

export class Page {
  #due = false;
  #pressTimer = 0;
  #onChange = () => this.#schedule();
  store = new Store(this.#onChange);
  facts = new Facts(this.#onChange);
  inputs = new Inputs(this.facts, this.#onChange);
  views = {
    play: new PlayView("play", this),
    explore: new ExploreView("explore", this),
    practise: new PracticeView("practise", this),
    review: new ReviewView("review", this),
    tables: new TablesView("tables", this),
  };
  /** @type {View} */
  view = this.views.play;
  #stage = new Stage(
    (pit, { shiftKey: shift }) => {
      const choice = { column: pit % ROW_PITS, side: SIDES[Math.floor(pit / ROW_PITS)], shift };
      this.inputs.add(LETTERS[pit], () => this.view.sow(choice));
    },
    (cursor) => this.inputs.add("a step", () => this.view.stepTo(cursor), { far: true }),
    this.#onChange,
  );
  #gameList = offerHandovers(this);
  #address = new Address((name, query, first) =>
    // The first address is still there after a reload, so it is never reported lost.
    this.inputs.add(
      first ? "" : "the link",
      async () => {
        this.open(Object.values(this.views).find((view) => view.name === name) ?? this.views.play);
        if (query.position !== undefined) await this.view.followLink(query);
      },
      { far: true, standsAlone: true },
    ),
  );

  constructor() {
    listenToControls(this.inputs, () => this.view);
    byId("try-again").onclick = () => this.inputs.tryAgain();
    addEventListener("resize", this.#onChange);
    // Nothing moves under a finger, or its click would go astray.
    addEventListener("pointerdown", () => this.#holdStill(LONGEST_PRESS_MS));
    for (const release of ["pointerup", "pointercancel"])
      addEventListener(release, () => this.#holdStill(0));
  }

  /** @param {View} view */
  open(view) {
    this.view = view;
    this.#schedule();
  }

  /** @param {number} ms */
  #holdStill(ms) {
    clearTimeout(this.#pressTimer);
    this.#pressTimer = setTimeout(() => {
      this.#pressTimer = 0;
      if (this.#due) this.#draw();
    }, ms);
  }

  #schedule() {
    document.body.toggleAttribute("data-working", true);
    if (!this.#due) queueMicrotask(() => this.#pressTimer || this.#draw());
    this.#due = true;
  }

  #draw() {
    this.#due = false;
    const { view, inputs } = this;
    const focused = document.activeElement;
    showOnly(view.name);
    const { drawn, pending, failure } = this.facts.survey(
      () => ({ scene: view.present(), names: view.names }),
      inputs.done,
    );
    const { scene, names } = drawn;
    this.#stage.draw(scene, { name: view.name, near: view.near, names }, failure);
    this.#gameList.draw();

    const hasNewNotice = inputs.notice && inputs.notice !== byId("notice").textContent;
    write("notice", inputs.notice);
    byId("try-again").hidden = !inputs.canRepeat && (!failure || failure.error.final);
    const focusIsLost =
      document.activeElement === focused || document.activeElement === document.body;
    if (focused?.checkVisibility() === false && focusIsLost) focusStage();
    const arrived = inputs.done && Boolean(scene.timeline || !pending);
    if ((arrived && inputs.takeFarInput()) || hasNewNotice) this.#stage.reveal();
    // A link that could not be followed stays, for a reload to try.
    if (inputs.done && !inputs.canRepeat) this.#address.show(view.address);

    const atRest = inputs.done && !this.#stage.moving;
    document.body.toggleAttribute("data-waiting", !inputs.done || (!scene.timeline && pending));
    document.body.toggleAttribute("data-working", !atRest || pending);
    if (atRest || (inputs.done && scene.timeline?.frame.ending)) scene.next?.();
  }
}

/** @param {string} view */
function showOnly(view) {
  if (document.body.dataset.view === view) return;
  document.body.dataset.view = view;
  for (const part of document.querySelectorAll("[data-views]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(view));
  }
  for (const link of document.querySelectorAll("nav a")) {
    const current = link.getAttribute("href") === `#${view}`;
    link.ariaCurrent = current ? "page" : null;
    if (current) document.title = `${link.textContent} · Awari`;
  }
}
