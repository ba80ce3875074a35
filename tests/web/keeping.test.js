import assert from "node:assert/strict";
import { pageSuite, pageTest } from "./harness.js";
import { EXAMPLE_WITH_STORES, LAST_MOVE, START } from "./user.js";

async function beginGame(user) {
  await user.startTwoPeople();
  await user.sow("CdAe");
}

async function assertResumes(user, letters = "CdAe") {
  await user.click("Resume");
  assert.equal(await user.letters(), letters);
}

pageSuite("The user's work is kept", () => {
  pageTest(
    "a game survives Play from here, and can be resumed, saved and reviewed",
    async (user) => {
      await beginGame(user);
      await user.click("Explore", "link");
      await user.click("Play from here", "link");
      assert.equal((await user.shown()).position, EXAMPLE_WITH_STORES);
      assert.match(await user.text("#games"), /^South – NorthAwari · 4 moves/);
      await user.picture("earlier-games");
      assert.match(await user.save("Save"), /1\. C d 2\. A e \*/);
      await user.click("Review");
      assert.match(await user.text("#review-summary"), /^4 of 4 moves/);
      await user.click("Play", "link");
      await assertResumes(user);
    },
  );

  pageTest(
    "Space after Start a New Game starts none, and on the button loses none",
    async (user) => {
      await user.startTwoPeople();
      await user.click("Start a New Game");
      await user.press("c", "d", "a", "e", "Space");
      assert.equal(await user.letters(), "CdAe");
      await user.page.getByRole("button", { name: "Start a New Game" }).focus();
      await user.press("Space");
      assert.equal(await user.board(), START);
      await assertResumes(user);
    },
  );

  pageTest("an older tab that returns to Play has the game as it is now", async (user) => {
    await beginGame(user);
    const older = await user.newTab();
    await older.open("play");
    await older.click("Tables", "link");
    await user.sow("Bf");
    await older.click("Play", "link");
    assert.equal(await older.letters(), "CdAeBf");
    await older.click("Start a New Game");
    await user.reload();
    assert.equal(await user.letters(), "CdAeBf");
    await assertResumes(older, "CdAeBf");
  });

  pageTest("a tab that has heard nothing of the other's moves loses none of them", async (user) => {
    await beginGame(user);
    const deaf = await user.newTab();
    await deaf.page.addInitScript(() => {
      for (const type of ["storage", "focus"])
        addEventListener(type, (event) => event.stopImmediatePropagation());
    });
    await deaf.open("play");
    await user.sow("B");
    await deaf.sow("F");
    assert.equal(await deaf.letters(), "CdAeF");
    await assertResumes(deaf, "CdAeB");
  });

  pageTest("with a game in two tabs, the computer answers once", async (user) => {
    await user.open("play");
    await user.sow("C");
    const second = await user.newTab();
    await second.open("play");
    await user.sow("F");
    await second.page.locator("#moves button").nth(3).waitFor();
    await second.settle();
    assert.equal(await second.letters(), await user.letters());
    assert.deepEqual(await user.texts("#games li"), []);
  });

  pageTest("a failed request on a reload loses nothing", async (user) => {
    await beginGame(user);
    user.network.fail("game");
    await user.reload();
    assert.match(await user.text("#detail"), /does not answer/);
    await user.reload();
    user.network.heal();
    await user.click("Try again");
    assert.equal(await user.letters(), "CdAe");
  });

  pageTest(
    "a move in the past keeps both games, and a takeback stays out of the way",
    async (user) => {
      await beginGame(user);
      await user.press("ArrowLeft", "ArrowLeft", "b", "f");
      assert.deepEqual(await user.texts("#games li"), []);
      await user.press("Home", "f");
      await assertResumes(user, "CdBf");
      await user.click("Show all 2");
      assert.match((await user.texts("#games li")).at(-1), /Taken backAwari · 4 moves/);
    },
  );

  pageTest("a finished game outlives a takeback", async (user) => {
    await user.open("play", { position: LAST_MOVE });
    await user.press("a", "ArrowLeft", "e");
    assert.match(await user.text("#games"), /The computer wins 26–22/);
  });

  pageTest("the list is short until all are asked for, and a game can be removed", async (user) => {
    await user.startTwoPeople();
    for (const letter of "ABCDEF") {
      await user.sow(letter);
      await user.click("Start a New Game");
    }
    assert.equal((await user.texts("#games li")).length, 5);
    await user.click("Show all 6");
    assert.equal((await user.texts("#games li")).length, 6);
    user.page.once("dialog", (dialog) => dialog.accept());
    await user.click("Remove");
    await user.reload();
    await assertResumes(user, "E");
  });

  pageTest("the game that version 1.0.0 kept is taken over", async (user) => {
    await user.open("tables");
    await user.page.evaluate(() => {
      const query = { position: "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves CdAe", rules: "zodi" };
      localStorage.setItem("awari.game", JSON.stringify({ query, cursor: 4 }));
      localStorage.setItem("awari.settings", JSON.stringify({ opponent: "person", level: "2" }));
    });
    await user.reload();
    await user.click("Play", "link");
    assert.equal(await user.letters(), "CdAe");
    assert.equal(await user.text("#headline"), "South to move");
    assert.match(await user.text("#detail"), /^Zodi/);
  });

  pageTest("without storage the page plays on, and says that games will not last", async (user) => {
    await user.page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    });
    await beginGame(user);
    assert.ok(await user.page.locator("#storage-warning").isVisible());
    await user.click("Start a New Game");
    await assertResumes(user);
  });

  pageTest("a reload keeps the ending in Practise", async (user) => {
    await user.open("practise");
    await user.sow((await user.server.ask("query", await user.shown())).best);
    const before = [await user.shown(), await user.text("#words")];
    await user.reload();
    assert.deepEqual([await user.shown(), await user.text("#words")], before);
  });

  pageTest("a reload keeps the record, the findings and the place in Review", async (user) => {
    await user.open("review");
    await user.review("C d A e");
    await user.press("ArrowRight", "ArrowRight");
    const before = [await user.board(), await user.text("#words")];
    user.network.fail("review");
    await user.reload();
    assert.deepEqual([await user.board(), await user.text("#words")], before);
    assert.equal(await user.field("A game record").inputValue(), "C d A e");
  });

  pageTest(
    "a position that is pasted before its rules are chosen is the one answered",
    async (user) => {
      await user.open("explore");
      await user.fill("A position in any notation", "0 0 0 0 0 1 0 0 2 0 0 2");
      await user.choose("Rules", "zodi");
      await user.click("Show");
      assert.deepEqual(await user.shown(), { position: "0 0 0 0 0 1 0 0 2 0 0 2", rules: "zodi" });
    },
  );

  pageTest("a game that the shared storage has no room for is not rolled back", async (user) => {
    await beginGame(user);
    await user.page.addInitScript(() => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (...pair) {
        if (this === localStorage) throw new DOMException("Full", "QuotaExceededError");
        setItem.apply(this, pair);
      };
    });
    await user.reload();
    await user.sow("B");
    await user.reload();
    assert.equal(await user.letters(), "CdAeB");
    assert.ok(await user.page.locator("#storage-warning").isVisible());
  });

  pageTest(
    "Explore keeps text that is not shown yet, and later moves under other rules",
    async (user) => {
      await user.open("explore");
      await user.hasty.press("f", "c", "Home");
      await user.choose("Rules", "zodi");
      assert.equal(await user.letters(), "Fc");
      await user.fill("A position in any notation", "1 2");
      await user.sow("A");
      assert.equal(await user.position(), "1 2");
    },
  );
});
