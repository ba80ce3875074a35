import assert from "node:assert/strict";
import { pageSuite, pageTest } from "./harness.js";
import { EXAMPLE, EXAMPLE_WITH_STORES } from "./user.js";

pageSuite("Explore, Practise and Review", () => {
  pageTest("every pit shows its value, and one key plays the best", async (user) => {
    await user.open("explore", { position: EXAMPLE });
    assert.deepEqual(await user.texts("#board .worth.exact"), ["−1", "−1", "−2", "−2", "−2", "0"]);
    await user.press("g");
    assert.deepEqual(await user.moves(), ["F(2) 3"]);
    assert.deepEqual((await user.board()).split(" ").slice(12), ["?+3", "?"]);
  });

  pageTest("a link shares a position, and Back returns to the last", async (user) => {
    await user.open("explore");
    const first = await user.board();
    await user.sow("Fa");
    const [link, later] = [user.page.url(), await user.board()];
    await user.page.goBack();
    await user.page.goBack();
    await user.settle();
    assert.equal(await user.board(), first);

    await user.page.goto("about:blank");
    await user.page.goto(link);
    await user.settle();
    assert.equal(await user.board(), later);
    await user.click("Play from here", "link");
    assert.equal(await user.board(), later);
    assert.equal(await user.text("#headline"), "Your move");
  });

  pageTest("the perfect line ends in the proved result", async (user) => {
    await user.open("explore", { position: EXAMPLE_WITH_STORES });
    assert.equal(await user.text("#headline"), "South, to move, wins by 2");
    assert.equal(await user.text("#line-title"), "Perfect play");
    await user.page.locator("#line button").first().click();
    await user.settle();
    await user.press("ArrowRight");
    await user.picture("explore", {});
    await user.press("End");
    assert.equal(await user.text("#headline"), "South wins 25–23");
  });

  pageTest("a value past the tables is proved, and its line is shown", async (user) => {
    await user.open("explore", { position: "0 1 3 0 2 2 1 0 4 0 3 2" });
    assert.match(await user.text("#detail"), /^Proved by search.* makes progress in \d+ pl/);
    assert.equal(await user.text("#line-title"), "Perfect play");
  });

  pageTest("estimates do not pass for exact values", async (user) => {
    await user.open("explore", { position: "startpos" });
    assert.equal((await user.texts("#board .worth.estimate")).join("").match(/≈/g).length, 6);
    assert.match(await user.text("#detail"), /estimate/);

    await user.paste("0 | 23 15 | 1 0 2 2 0 1 0 3 0 0 1 0");
    assert.match(user.page.url(), /rules=oware/);
    assert.match(await user.text("#headline"), /wins by at least \d+; about \d+/);
    await user.picture("oware");
  });

  pageTest("the editor sets up any position", async (user) => {
    await user.open("explore");
    await user.clickOn("#editor-toggle");
    await user.click("Empty the board");
    await user.sow("FFaa");
    await user.pit("a").click({ modifiers: ["Shift"], force: true });
    await user.settle();
    await user.page.getByRole("spinbutton", { name: "b", exact: true }).fill("2");
    await user.press("Tab");
    await user.choose("To move", "North");
    assert.equal(await user.position(), "0-0-0-0-0-2-1-2-0-0-0-0-17-15-N");
    assert.equal(await user.board(), "0 0 0 0 0 2 1 2 0 0 0 0 17 15");
    await user.picture("editor");
  });

  pageTest("the editor takes a stone from a store, and can forget the stores", async (user) => {
    await user.open("explore");
    await user.clickOn("#editor-toggle");
    await user.sow("A");
    assert.equal(await user.position(), "2-1-1-1-1-2-4-2-3-0-0-0-16-15-S");
    await user.page.getByRole("spinbutton", { name: "South's store" }).fill("");
    await user.press("Tab");
    assert.equal(await user.position(), "2 1 1 1 1 2 4 2 3 0 0 0");
    await user.choose("To move", "North");
    assert.match(await user.notice(), /rows swapped/);
  });

  pageTest(
    "closing the editor keeps an edit that is on its way, and Cancel drops one",
    async (user) => {
      await user.open("explore");
      await user.clickOn("#editor-toggle");
      const release = user.network.hold("game");
      await user.hasty.sow("A");
      await user.hasty.clickOn("#editor-toggle");
      release();
      await user.settle();
      assert.equal(await user.position(), "2-1-1-1-1-2-4-2-3-0-0-0-16-15-S");
      await user.clickOn("#editor-toggle");
      await user.sow("B");
      await user.click("Cancel");
      assert.equal(await user.position(), "2-1-1-1-1-2-4-2-3-0-0-0-16-15-S");
    },
  );

  pageTest(
    "a bad position says why and changes nothing",
    async (user) => {
      await user.open("explore", { position: "1 2 3" });
      assert.match(await user.notice(), /3 numbers/);
      const shown = await user.board();
      await user.paste("9 9 9 9 9 9 9 9 9 9 9 9");
      assert.match(await user.notice(), /48/);
      assert.equal(await user.board(), shown);
    },
    { badRequests: 2 },
  );

  pageTest("practice offers a retry after a slip, and defends a win to its end", async (user) => {
    user.network.addParameters("practice", { seed: 1 });
    await user.open("practise");
    assert.equal(await user.text("#headline"), "Play and win");
    assert.deepEqual(await user.texts("#board .worth"), []);
    const ask = async () => user.server.ask("query", await user.shown());

    const dealt = await user.board();
    await user.sow((await ask()).moves.at(-1).move);
    assert.equal(await user.text("#headline"), "That lets the win slip");
    await user.picture("practice");
    await user.click("Try that move again");
    assert.equal(await user.board(), dealt);
    while ((await user.legalMoves()).length) await user.sow((await ask()).best);
    assert.match(await user.text("#headline"), /^You win/);
  });

  pageTest("a review marks a proved mistake, and names stay text", async (user) => {
    const name = "<img src=x onerror=alert(1)>";
    const game = (move) =>
      `[South "${name}"]\r\n[FEN "${EXAMPLE_WITH_STORES}"]\r\n\r\n1. ${move} {<b>}\r\n\r\n`;
    await user.open("review");
    await user.openFile(`\ufeff${game("C")}${game("F")}`);
    await user.click("C(1) 0, proved mistake");
    assert.equal(await user.text("#headline"), "1. C(1) 0 is a proved mistake, costing 2 stones");
    assert.ok((await user.text("#detail")).startsWith(`After it ${name} draws. With F`));
    assert.equal(await user.page.locator("main img").count(), 0);

    await user.choose("Game", "2");
    assert.deepEqual(await user.moves(), ["F(2) 3"]);
    assert.equal(await user.page.locator("#graph circle").count(), 0);
  });

  pageTest("a long review fills in as it goes, and can be cancelled", async (user) => {
    const record =
      "AbFdDfCbBdAbFeCbDfBbCcEfDeEcBfCdAaEbCfDcAfFbDaCfBeEcBbCaDfEcAdCbEfBeCfEcBdFdCfAb";
    const plies = record.length;
    await user.open("review");
    await user.choose("Time a move", "1s");
    await user.page.getByLabel("A game record").fill(record);
    await user.page.getByRole("button", { name: "Review", exact: true }).click();
    await user.page.getByText(/^[1-9]\d* of \d+ moves reviewed/).waitFor();
    await user.page.getByRole("link", { name: "Tables" }).click();
    await user.page.getByRole("link", { name: "Review", exact: true }).click();
    await user.click("Cancel"); // which is there only if the review has gone on
    const stopped = await user.text("#review-summary");
    assert.ok(parseInt(stopped) < plies);
    await user.page.waitForTimeout(1500); // long enough for another answer to arrive
    assert.equal(await user.text("#review-summary"), stopped);

    await user.hasty.click("Go on");
    await user.page.waitForFunction(
      (old) => document.querySelector("#review-summary").textContent !== old,
      stopped,
    );
    await user.hasty.choose("Time a move", "20ms");
    await user.click("Review");
    assert.equal(parseInt(await user.text("#review-summary")), plies);
    await user.clickOn("#graph circle.proved");
    assert.match(await user.text("#headline"), /is a proved mistake/);
    await user.picture("review");
  });

  pageTest("a record with an illegal move is reviewed up to it", async (user) => {
    await user.open("review");
    await user.review("1. F f 2. F");
    assert.match(await user.text("#review-summary"), /^2 of 2 moves/);
    assert.match(await user.text("#review-warnings"), /stops early.*empty/);
  });
});
