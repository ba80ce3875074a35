// Random clicks, keys, reloads and failures, in bursts that do not wait for the page. After each
// burst no game is lost, and the headline agrees with the API.
//
// MONKEY_SEEDS=5,6,7 runs other seeds. The actions follow from the seed; their timing does not.
import assert from "node:assert/strict";
import { pageSuite, pageTest } from "./harness.js";
import { FAULTS } from "./network.js";
import { EXAMPLE, EXAMPLE_WITH_STORES, LAST_MOVE } from "./user.js";

const SEEDS = (process.env.MONKEY_SEEDS ?? "1,2,3").split(",").map(Number);
const BURSTS = 40;
const CALLS = ["game", "game", "query", "move", "practice", "record", "replay", "review", "tables"];

/** Park and Miller's generator, as a function that picks from a list. */
function pickerFrom(seed) {
  let state = seed * 7919;
  return (items) => items[(state = (state * 48271) % 0x7fffffff) % items.length];
}

function actionsOf(user, pick) {
  const { page, network, hasty } = user;
  // Chosen and clicked in one step, since the page does not hold still for a monkey.
  const click = (selector) =>
    page.evaluate(
      ([among, roll]) => {
        const shown = [...document.querySelectorAll(among)].filter((part) =>
          part.checkVisibility(),
        );
        shown[roll % shown.length]?.click();
      },
      [selector, pick([...Array(60).keys()])],
    );
  const choose = () =>
    page.evaluate(
      ([first, second]) => {
        const lists = [...document.querySelectorAll("select:not([name=time])")].filter((list) =>
          list.checkVisibility(),
        );
        const list = lists[first % lists.length];
        if (!list?.length) return;
        list.focus();
        list.selectedIndex = second % list.length;
        for (const type of ["input", "change"])
          list.dispatchEvent(new Event(type, { bubbles: true }));
      },
      [pick([...Array(60).keys()]), pick([...Array(60).keys()])],
    );
  const weighted = [
    [10, () => hasty.press(pick([..."abcdef"]))],
    [4, () => click("#board .pit[aria-disabled=false]")],
    [
      4,
      () =>
        hasty.press(
          pick([
            "g",
            "g",
            "h",
            "t",
            "Space",
            "ArrowLeft",
            "ArrowLeft",
            "ArrowRight",
            "Home",
            "End",
          ]),
        ),
    ],
    [3, () => click("#stage button:not(.pit), #editor-toggle")],
    [
      4,
      () =>
        click(
          "aside .primary, aside a, #review-game, #moves button, [type=checkbox], #games button:nth-child(-n+2)",
        ),
    ],
    [3, choose],
    [
      3,
      () =>
        click(
          `nav a[href="#${pick(["play", "play", "play", "explore", "practise", "review", "tables"])}"]`,
        ),
    ],
    [
      1,
      () =>
        hasty.open(pick(["play", "explore"]), {
          position: pick([EXAMPLE, EXAMPLE_WITH_STORES, LAST_MOVE, "4-4"]),
        }),
    ],
    [2, () => hasty.reload()],
    [2, () => network.fail(pick(CALLS), pick(Object.keys(FAULTS)))],
  ];
  return weighted.flatMap(([weight, action]) => Array(weight).fill(action));
}

/** Runs in the page, and reports every game that Play ever shows. */
function watchGames() {
  let last;
  new MutationObserver(() => {
    if (document.body?.dataset.view !== "play" || document.body.hasAttribute("data-stale")) return;
    const link = document.querySelector("#explore-here").getAttribute("href");
    const { position, rules } = Object.fromEntries(new URLSearchParams(link?.split("?")[1]));
    const moves = [...document.querySelectorAll("#moves button")]
      .map((move) => move.textContent[0])
      .join("");
    const game = { rules, start: position?.split(" moves ")[0], moves };
    if (JSON.stringify(game) !== last) window.sawGame(game);
    last = JSON.stringify(game);
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

const storedGames = (user) =>
  user.page.evaluate(() =>
    Object.entries(localStorage).flatMap(([key, text]) =>
      key.startsWith("awari.game.") ? [JSON.parse(text)] : [],
    ),
  );

/** Every game that was ever seen is stored, as it was or with more moves. */
function assertNoneLost(seen, stored) {
  for (const { rules, start, moves } of seen) {
    const holds = (game) =>
      game.rules === rules && game.start === start && game.moves.startsWith(moves);
    assert.ok(!moves || stored.some(holds), `${start} moves ${moves}, by ${rules} rules, is lost`);
  }
}

async function assertHeadlineAgrees(user) {
  const view = await user.page.locator("body").getAttribute("data-view");
  const [headline, detail] = [await user.text("#headline"), await user.text("#detail")];
  if (view === "tables") return assert.equal(headline, "Tables");
  if (headline === "The edit cannot be shown") return assert.match(detail, /48/);
  assert.equal(
    await user.page.locator("body").getAttribute("data-stale"),
    null,
    `${view}: ${headline}. ${detail}`,
  );
  const shown = await user.shown();
  const game = await user.server.ask("game", shown);
  const { pits, turn, ending } = game.frames.at(-1);
  assert.deepEqual((await user.board()).split(" ").slice(0, 12).map(Number), pits);
  if (view === "review") {
    const played = game.plies.at(-1)?.text;
    return assert.ok(
      ending || (played ? headline.includes(played) : / – |^Review a/.test(headline)),
      headline,
    );
  }

  const [south, north] = await user.texts("#board .store .name");
  const mover = turn === "South" ? south : north;
  const answer = await user.server.ask("query", { ...shown, best: 0, time: 0, words: 1 });
  if (/slip$|no longer proved$/.test(headline)) return assert.notEqual(answer.result, "loss");
  if (ending && !game.stores_known) return assert.equal(headline, "The game is over");
  if (ending) {
    const [southScore, northScore] = ending.score;
    const winner = southScore > northScore ? south : north;
    const verdict = { You: "You win", Computer: "The computer wins" }[winner] ?? `${winner} wins`;
    const score = `${Math.max(...ending.score)}–${Math.min(...ending.score)}`;
    return assert.equal(headline, `${southScore === northScore ? "A draw," : verdict} ${score}`);
  }
  if (view === "explore") {
    assert.ok(
      headline.startsWith(`${turn}, to move, ${answer.exact ? answer.words : ""}`),
      headline,
    );
  } else if (mover === "Computer") {
    assert.match(headline, /^The computer( waits for Go|'s move)$/);
  } else if (/^(Hint|Advice)/.test(headline)) {
    const advised = answer.moves.find(({ text }) => headline.endsWith(text));
    assert.ok(
      advised && (!answer.exact || !advised.exact || advised.value === answer.value),
      headline,
    );
  } else if (view === "practise") {
    assert.match(headline, /^(Play and (win|draw)|Your move)$/);
    if (headline === "Play and win" || detail === "The win is still there.")
      assert.notEqual(answer.result, "loss");
    if (detail.startsWith("The win is gone")) assert.notEqual(answer.result, "win");
  } else {
    assert.equal(headline, mover === "You" ? "Your move" : `${mover} to move`);
  }
}

pageSuite("A monkey", () => {
  for (const seed of SEEDS) {
    pageTest(
      `loses no game and is told the truth, with seed ${seed}`,
      async (user) => {
        const seen = [];
        await user.page.exposeFunction("sawGame", (game) => seen.push(game));
        await user.page.addInitScript(watchGames);
        await user.open("play");
        await user.choose("Level", "2");
        const pick = pickerFrom(seed);
        const actions = actionsOf(user, pick);

        for (let burst = 0; burst < BURSTS; ++burst) {
          for (let count = pick([1, 2, 4, 7]); count > 0; --count) await pick(actions)();
          await user.settle();
          assert.doesNotMatch(await user.text("#headline"), /…/);
          user.network.heal();
          const retry = user.page.locator("#try-again");
          // Not forced, since a key may have set the page scrolling.
          if (await retry.isVisible()) await retry.click();
          await user.settle();
          await assertHeadlineAgrees(user);
          assertNoneLost(seen, await storedGames(user));
        }
        assert.ok(
          seen.some(({ moves }) => moves),
          "The monkey played no move.",
        );
      },
      { badRequests: "any", reducedMotion: seed % 3 ? "reduce" : "no-preference" },
    );
  }
});
