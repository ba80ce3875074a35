// The links that take a game from one view to another, or to a file.
import { askRecord } from "./api.js";
import { byId, download, focusStage } from "./dom.js";
import { GameList } from "./game_list.js";
import { Refusal } from "./inputs.js";
import { namesOf } from "./state.js";
import { queryOfWhole } from "./timeline.js";
import { SIDES } from "./words.js";

/** @typedef {import("./state.js").KeptGame} KeptGame */

/**
 * @param {import("./page.js").Page} page
 * @returns {GameList} whose buttons are among those links
 */
export function offerHandovers(page) {
  const { store, facts, inputs, views } = page;

  /** @type {(line: import("./timeline.js").Line, names: import("./words.js").Names) => Promise<string>} */
  const recordOf = async (line, names) => {
    // A record is read later, and by others, to whom "You" would mean nothing.
    const [south, north] = SIDES.map((side) => names[side].replace(/^You$/, "Player"));
    return (await facts.get(askRecord({ ...queryOfWhole(line), south, north }))).record;
  };
  const recordOfBoard = async () =>
    recordOf((await page.view.settledTimeline()).at(Infinity).line, page.view.names);
  const save = (/** @type {string} */ record) => download(record, "game.ogn");
  const review = async (/** @type {string} */ record) => {
    await views.review.reviewOwn(record);
    page.open(views.review);
  };

  /** @type {(id: string, apply: () => Promise<void>) => void} */
  const onLink = (id, apply) => {
    byId(id).onclick = (event) => {
      // The address of a link is for opening it elsewhere. Here, inputs may be ahead of it.
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      focusStage();
      inputs.add(byId(id).textContent?.trim() ?? "", apply, { far: true });
    };
  };
  onLink("play-from-here", async () => {
    views.play.playFrom(await page.view.settledTimeline());
    page.open(views.play);
  });
  onLink("explore-here", async () => {
    views.explore.explore((await page.view.settledTimeline()).line);
    page.open(views.explore);
  });
  onLink("review-game", async () => review(await recordOfBoard()));
  byId("save").onclick = () => inputs.add("Save as OGN", async () => save(await recordOfBoard()));

  /** @type {(game: KeptGame) => KeptGame} as it is by now */
  const latest = ({ id }) => {
    const game = store.games.find(id);
    if (!game) throw new Refusal("That game has been removed.");
    return game;
  };
  const recordOfKept = (/** @type {KeptGame} */ game) => recordOf(latest(game), namesOf(game));
  return new GameList(store, {
    Resume: (game) => {
      focusStage();
      inputs.add("Resume", () => store.openGame(latest(game)), { far: true });
    },
    Review: (game) =>
      inputs.add("Review", async () => review(await recordOfKept(game)), { far: true }),
    Save: (game) => inputs.add("Save", async () => save(await recordOfKept(game))),
    Remove: ({ id }) =>
      confirm("Remove this game for good?") && inputs.add("Remove", () => store.removeGame(id)),
  });
}
