import assert from "node:assert/strict";
import { pageSuite, pageTest } from "./harness.js";
import { FAULTS } from "./network.js";
import { EXAMPLE, EXAMPLE_WITH_STORES } from "./user.js";

const CAUSES = {
  dropped: /does not answer\. Is “awari serve” still running\?/,
  "a proxy's error": /Something other than “awari serve” answered, with status 502/,
  "a sign-in page": /Something other than “awari serve” answered, with status 200/,
  busy: /Too many searches are waiting/,
};
const WORDS_OF_WAITING = /…/;

const inPlay = (user) => user.open("play", { position: EXAMPLE_WITH_STORES });
const inExplore = (user) => user.open("explore");
const inPractice = (user) => user.open("practise");
const inReview = (user) => user.open("review");
const sowBest = async (user) => user.sow((await user.server.ask("query", await user.shown())).best);
const says = (selector, words) => async (user) => assert.match(await user.text(selector), words);
const hasMoves = (letters) => async (user) => assert.match(await user.letters(), letters);

/** The call, what needs it, how to get there and to bring it about, and what a retry leads to. */
const CASES = [
  ["game", "the user's move", inPlay, (user) => user.sow("F"), hasMoves(/^F[a-f]$/)],
  [
    "game",
    "a link",
    inExplore,
    (user) => user.open("explore", { position: EXAMPLE }),
    says("#headline", /breaks even/),
  ],
  ["game", "a paste", inExplore, (user) => user.paste(EXAMPLE), says("#headline", /breaks even/)],
  ["move", "the computer's move", inPlay, (user) => user.sow("F"), hasMoves(/^F[a-f]$/)],
  ["move", "the defence", inPractice, sowBest, hasMoves(/^[A-F][a-f]$/)],
  ["query", "a hint", inPlay, (user) => user.click("Hint"), says("#headline", /^Hint: F/)],
  [
    "query",
    "advice",
    inPlay,
    (user) => user.choose("Opponent", "advise"),
    says("#headline", /^Advice for South: F/),
  ],
  [
    "query",
    "a search",
    inExplore,
    (user) => user.sow("F"),
    says("#headline", /North, to move, loses by 2/),
  ],
  ["query", "the check of a move", inPractice, sowBest, says("#detail", /still there/)],
  ["practice", "the first deal", inPlay, inPractice, says("#headline", /Play and win/)],
  [
    "practice",
    "a later deal",
    inPractice,
    (user) => user.click("Deal an ending"),
    says("#headline", /Play and win/),
  ],
  ["tables", "the sizes of endings", inPlay, inPractice, says("#headline", /Play and win/)],
  ["tables", "the tables", inPlay, (user) => user.open("tables"), says("#detail", /None is built/)],
  [
    "record",
    "a review of the game",
    (user) => inPlay(user).then(() => user.sow("F")),
    (user) => user.click("Review the game"),
    says("#review-summary", /^2 of 2/),
  ],
  [
    "replay",
    "a record",
    inReview,
    (user) => user.review("C d"),
    says("#review-summary", /^2 of 2/),
  ],
  [
    "review",
    "its review",
    inReview,
    (user) => user.review("C d"),
    says("#review-summary", /^2 of 2/),
  ],
];

pageSuite("A failed request is named, and can be tried again", () => {
  CASES.forEach(([call, purpose, prepare, provoke, check], index) => {
    pageTest(`${call}, for ${purpose}`, async (user) => {
      user.network.addParameters("practice", { seed: 1 });
      await prepare(user);
      const faults = Object.keys(FAULTS);
      for (let turn = 0; turn < faults.length; ++turn) {
        const fault = faults[(index + turn) % faults.length];
        user.network.fail(call, fault);
        await (turn === 0 ? provoke(user) : user.click("Try again"));
        const words = await user.page.locator("#words").innerText();
        assert.match(words, CAUSES[fault]);
        assert.doesNotMatch(words, WORDS_OF_WAITING);
      }
      if (purpose === "the computer's move") await user.picture("failure");
      user.network.heal();
      await user.click("Try again");
      await check(user);
      assert.ok(await user.page.locator("#try-again").isHidden());
    });
  });

  pageTest("keys that a failure held up are named, and played on a retry", async (user) => {
    await user.startTwoPeople();
    user.network.fail("game");
    await user.press("c", "d", "a", "e");
    assert.match(await user.notice(), /^The server does not answer.* Not done: D, A, E\.$/);
    user.network.heal();
    await user.click("Try again");
    assert.equal(await user.letters(), "CdAe");
  });

  pageTest("a file of the page that does not arrive leaves word to reload", async (user) => {
    user.network.fail("/store.js", "a proxy's error");
    await user.open("play");
    assert.match(await user.text("#detail"), /Reload it/);
  });

  pageTest(
    "keys behind a failed input wait for it, and are not sown on the old board",
    async (user) => {
      await user.open("explore");
      const release = user.network.hold("game");
      user.network.fail("game");
      await user.hasty.paste("startpos");
      await user.hasty.press("c", "a");
      release();
      await user.settle();
      assert.match(await user.notice(), /Not done: Show, C, A\.$/);
      user.network.heal();
      await user.click("Try again");
      assert.equal((await user.shown()).position, "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves Ca");
    },
  );

  pageTest("a button asks again, and does not repeat an old failure", async (user) => {
    user.network.fail("practice", "busy");
    await user.open("practise");
    user.network.heal();
    await user.click("Deal an ending");
    assert.equal(await user.text("#headline"), "Play and win");
  });
});
