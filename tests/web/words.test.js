import assert from "node:assert/strict";
import { pageSuite, pageTest } from "./harness.js";
import { LAST_MOVE, START } from "./user.js";

pageSuite("The words follow the facts", () => {
  pageTest("a win that has slipped is not said to be there", async (user) => {
    user.network.addParameters("practice", { seed: 1 });
    await user.open("practise");
    await user.sow((await user.server.ask("query", await user.shown())).moves.at(-1).move);
    await user.click("Play on");
    const { words } = await user.server.ask("query", { ...(await user.shown()), words: 1 });
    const truth = `The win is gone. With best play you ${words.replace(/s\b/, "")}.`;
    assert.equal(await user.text("#detail"), truth);
    await user.click("Undo");
    assert.equal(await user.text("#headline"), "Play and win");
    await user.click("Redo");
    assert.equal(await user.text("#detail"), truth);
  });

  pageTest(
    "a link with no position says so, above a board that plays",
    async (user) => {
      await user.open("play", { position: "4-4-4" });
      assert.match(await user.notice(), /3 numbers/);
      assert.equal(await user.board(), START);
      await user.sow("F");
      assert.equal((await user.moves()).length, 2);
    },
    { badRequests: 1 },
  );

  pageTest("a review warns of a wrong capture and of an unknown variant", async (user) => {
    await user.open("review");
    await user.review("1. F+2 f");
    assert.match(await user.text("#review-warnings"), /move 1, F, .* reviewed by Awari rules/);
    assert.equal(await user.text("#detail"), await user.text("#review-warnings"));
    await user.review('[Variant "Kalah"]\n1. F f');
    assert.match(await user.text("#review-warnings"), /Variant .Kalah. is none of/);
  });

  pageTest("a review numbers the moves as the record does", async (user) => {
    await user.open("review");
    await user.review("31. C d 32. A e 33. B f 34. F a 35. C b");
    await user.press("ArrowRight", "ArrowRight", "ArrowRight");
    assert.match(await user.text("#headline"), /^32\. A/);
    assert.ok((await user.texts("#graph text")).includes("35"));
    assert.equal(
      await user.page.locator("#moves").evaluate((list) => list.style.counterReset),
      "move 30",
    );
  });

  pageTest("the same file can be opened again", async (user) => {
    await user.open("review");
    await user.openFile("C d");
    assert.equal(await user.page.locator("#file").inputValue(), "");
    await user.review("F f");
    await user.openFile("C d");
    assert.equal(await user.letters(), "Cd");
  });

  pageTest(
    "Tables gives the next build with its cost, and follows the folder",
    async (user) => {
      await user.open("tables");
      assert.match(await user.text("#detail"), /^None is built/);
      assert.equal(
        await user.text("#next-command"),
        `awari build --rules awari --stones 17 --db ${user.server.folder}`,
      );
      assert.match(
        await user.text("#next-cost"),
        /about \d+ \w+, with up to .*iB of memory and .*iB of disk/,
      );
      const ask = () => user.server.ask("query", { position: "1 1 1 1 1 2 4 2 3 0 1 0", best: 0 });
      assert.equal((await ask()).missing, 17);

      await user.server.buildTables("17");
      assert.equal((await ask()).exact, true);
      await user.page.getByText("To solve every board of 18 stones").waitFor();
      assert.equal(await user.page.locator("#table-list svg").count(), 18);
      assert.match(await user.text("#table-list li:first-child"), /^17 stones21,474,180 boards/);
      await user.picture("tables", {});
    },
    { ownServer: true },
  );

  pageTest("an ending names the players as the board does", async (user) => {
    await user.open("play", { position: LAST_MOVE });
    await user.sow("A");
    assert.equal(await user.text("#detail"), "The computer has no move, so you take what is left.");
    await user.open("play", { position: "0-0-0-0-0-1-1-0-0-0-0-0-23-23-N", rules: "zodi" });
    await user.sow("a");
    await user.playToTheEnd();
    assert.doesNotMatch(await user.text("#words"), /South|North|[Yy]ou \w+s\b/);
  });

  pageTest("the rules say what feeding is and how a game ends", async (user) => {
    await user.open("play");
    await user.click("Rules");
    const rules = await user.page.getByRole("dialog").innerText();
    assert.match(rules, /To feed is to sow[^]*The game ends when/);
    assert.ok(!(await user.texts("dialog td")).some((cell) => /the same/i.test(cell)));
  });
});
