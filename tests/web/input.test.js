import assert from "node:assert/strict";
import { pageSuite, pageTest } from "./harness.js";
import { START } from "./user.js";

async function openEditor(user) {
  await user.open("explore");
  await user.clickOn("#editor-toggle");
}

pageSuite("Input is applied in order or refused aloud", () => {
  for (const reducedMotion of ["reduce", "no-preference"]) {
    pageTest(
      `keys at 120 ms are all played (motion: ${reducedMotion})`,
      async (user) => {
        await user.startTwoPeople();
        await user.page.keyboard.type("cdae", { delay: 120 });
        await user.settle();
        assert.equal(await user.letters(), "CdAe");
        assert.equal(await user.board(), "1 7 2 7 6 6 5 4 4 0 0 6 0 0");
      },
      { reducedMotion },
    );
  }

  pageTest(
    "keys wait for a silent server, and those after a refused one are named",
    async (user) => {
      await user.startTwoPeople();
      const release = user.network.hold("game");
      await user.hasty.press("c", "b", "ArrowLeft", "a", "c", "b", "f");
      release();
      await user.settle();
      assert.equal(await user.letters(), "Ca");
      assert.equal(await user.notice(), "Pit C is empty. Not done: B, F.");
    },
  );

  pageTest("a reload names the keys that were still waiting", async (user) => {
    await user.startTwoPeople();
    const release = user.network.hold("game");
    await user.hasty.press("c", "d", "a");
    await user.hasty.reload();
    assert.equal(await user.notice(), "Not done before the page was reloaded: D, A.");
    release();
    await user.settle();
    assert.equal(await user.letters(), "C");
  });

  pageTest("a key that is held sows once", async (user) => {
    await user.startTwoPeople();
    for (let repeat = 0; repeat < 3; ++repeat) await user.page.keyboard.down("c");
    await user.page.keyboard.up("c");
    await user.settle();
    assert.equal(await user.letters(), "C");
  });

  pageTest("a key on the computer's turn is refused", async (user) => {
    await user.open("play");
    const release = user.network.hold("move");
    await user.hasty.press("c", "d");
    await user.page.getByText("Pit D was not sown: it was the computer's move.").waitFor();
    release();
    await user.settle();
    assert.match(await user.letters(), /^C[a-f]$/);
  });

  pageTest("a second Go, or a late one, never plays the user's move", async (user) => {
    await user.open("play");
    await user.hasty.press("g", "g", "g");
    await user.settle();
    assert.match(await user.letters(), /^[a-f]$/);
    await user.click("Go");
    assert.match(await user.letters(), /^[a-f]$/);
    assert.match(await user.notice(), /it was your move/);

    const chosen = user.page.waitForResponse("**/api/move?*");
    await user.hasty.sow("C");
    await chosen;
    await user.press("g");
    assert.match(await user.letters(), /^[a-f]C[a-f]$/);
  });

  pageTest("a late answer leaves the editor's fields alone", async (user) => {
    await openEditor(user);
    await user.click("Empty the board");
    const release = user.network.hold("game");
    await user.hasty.fill("A", "3");
    await user.hasty.press("Tab", "1");
    release();
    await user.settle();
    await user.press("2");
    assert.equal(await user.field("B").inputValue(), "12");
    assert.equal(await user.board(), "3 12 0 0 0 0 0 0 0 0 0 0 17 15");
  });

  pageTest("a number typed just before Play from here is played from", async (user) => {
    await openEditor(user);
    await user.hasty.fill("a", "1");
    await user.page.locator("#play-from-here").click({ delay: 250 });
    await user.settle();
    assert.equal(await user.text("#headline"), "Your move");
    assert.equal(await user.board(), "1 1 1 1 1 2 1 2 3 0 0 0 17 15");
  });

  pageTest(
    "a whole edit is one entry of the history, and after Apply a pit is sown",
    async (user) => {
      await openEditor(user);
      const entries = () => user.page.evaluate(() => history.length);
      const before = await entries();
      await user.click("Empty the board");
      await user.sow("AAba");
      assert.equal(await entries(), before);
      await user.click("Apply");
      assert.equal(await entries(), before + 1);
      await user.sow("A");
      assert.deepEqual(await user.moves(), ["A(2) 0"]);
    },
  );

  pageTest("after a list was used, letters and arrows are the game's", async (user) => {
    await user.startTwoPeople();
    await user.choose("Rules", "zodi");
    await user.press("a");
    assert.equal(await user.letters(), "A");
    await user.list("Rules").focus();
    await user.press("ArrowLeft");
    assert.equal(await user.board(), START);
    assert.equal(await user.list("Rules").inputValue(), "zodi");

    await user.click("Practise", "link");
    const dealt = (await user.shown()).position;
    await user.choose("Goal", "win");
    await user.press("d");
    assert.equal(await user.list("Goal").inputValue(), "win");
    assert.ok((await user.shown()).position.startsWith(dealt));
  });

  pageTest("the focus is not dropped when its button goes", async (user) => {
    await user.open("explore");
    await user.page.locator("#worth-rows button").first().focus();
    await user.press("Enter");
    assert.equal(await user.page.locator(":focus").getAttribute("id"), "stage");
  });

  pageTest("a move that was offered under other rules is refused", async (user) => {
    await user.open("explore", { position: "1 0 0 0 0 1 0 0 0 0 0 0", rules: "zodi" });
    const release = user.network.hold("game");
    await user.hasty.choose("Rules", "oware");
    await user.hasty.click("A(1) 0");
    release();
    await user.settle();
    assert.match(await user.notice(), /^A was not played/);
    assert.deepEqual(await user.shown(), { position: "1 0 0 0 0 1 0 0 0 0 0 0", rules: "oware" });
  });
});
