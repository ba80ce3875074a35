import assert from "node:assert/strict";
import { pageSuite, pageTest } from "./harness.js";
import { START } from "./user.js";

const AFTER_F = "4 4 4 4 4 0 5 5 5 5 4 4 0 0";

pageSuite("Play", () => {
  pageTest("a whole game against the computer", async (user) => {
    await user.open("play");
    await user.choose("Level", "2");
    const [south, north] = await user.playToTheEnd();
    assert.equal(south + north, 48);
    const verdict = south === north ? "A draw," : south > north ? "You win" : "The computer wins";
    assert.equal(
      await user.text("#headline"),
      `${verdict} ${Math.max(south, north)}–${Math.min(south, north)}`,
    );
    assert.match(
      await user.text("#detail"),
      /ha(s|ve) no move|cannot feed|No stones are left|has repeated/,
    );
    assert.doesNotMatch(await user.text("#status"), /South|North/);
    await user.picture("ending");

    await user.click("Start a New Game");
    assert.equal(await user.board(), START);
    assert.deepEqual(await user.moves(), []);
  });

  pageTest("a whole game between two people, which is saved", async (user) => {
    await user.open("play");
    await user.choose("Opponent", "person");
    await user.choose("Rules", "oware");
    await user.choose("Stones a pit", "2");
    await user.click("Start a New Game");
    const [south, north] = await user.playToTheEnd();
    assert.match(await user.text("#headline"), south > north ? /^South wins/ : /^North wins/);
    assert.ok(Math.max(south, north) > 12);
    await user.sow("A");
    assert.match(await user.notice(), /game is over/);

    const record = await user.save();
    assert.ok(record.includes(`[Result "${south}-${north}"]`) && record.includes("Oware Abapa"));
  });

  pageTest("Go as the first move lets the computer start", async (user) => {
    await user.open("play");
    await user.click("Go");
    assert.match((await user.moves()).join(), /^[a-f]\(4\) 0$/);
    assert.equal(await user.text("#headline"), "Your move");
  });

  pageTest("the computer waits for Go, and a person may move for it", async (user) => {
    await user.open("play");
    await user.click("The computer waits for Go", "checkbox");
    await user.pit("F").locator(".name").click();
    await user.settle();
    assert.equal(await user.text("#headline"), "The computer waits for Go");
    assert.equal(await user.board(), AFTER_F);
    assert.equal(await user.board("#board-before"), START);
    assert.match(await user.text("#report"), /F\(4\) 0/);
    await user.click("Go");
    assert.equal((await user.moves()).length, 2);
    await user.click("Undo");
    await user.sow("c");
    assert.deepEqual(await user.moves(), ["F(4) 0", "c(5) 0"]);
  });

  pageTest("undo, redo and the move list, kept by a reload", async (user) => {
    await user.open("play");
    await user.sow("F");
    const afterReply = await user.board();
    await user.click("Undo");
    assert.equal(await user.board(), START);
    await user.reload();
    assert.equal(await user.board(), START);
    await user.click("Redo");
    assert.equal(await user.board(), afterReply);
    await user.click("F(4) 0");
    assert.equal(await user.board(), AFTER_F);
    await user.press("End");
    await user.reload();
    assert.equal(await user.board(), afterReply);
  });

  pageTest("an illegal move says why, and a hint rings a legal one", async (user) => {
    await user.open("play", { position: "1-0-0-0-3-1-0-0-0-0-0-0-22-21-S", rules: "oware" });
    for (const [letter, reason] of [
      ["A", /the computer's empty row, and you must feed it/],
      ["B", /is empty/],
      ["c", /is in the computer's row, and it is your move/],
    ]) {
      await user.sow(letter);
      assert.match(await user.notice(), reason);
    }
    await user.click("Hint");
    assert.match(await user.text("#headline"), /^Hint: [EF]/);
    assert.match(await user.text("#board .suggested .name"), /[EF]/);
    assert.deepEqual(await user.moves(), []);
  });

  pageTest("the stores stay with their owners when the board is turned", async (user) => {
    await user.open("play");
    const sides = async () => {
      const parts = [
        '[data-pit="A"]',
        '[data-pit="a"]',
        '[data-side="South"]',
        '[data-side="North"]',
      ];
      const [south, north, southStore, northStore] = await Promise.all(
        parts.map((part) => user.box(`#board ${part}`)),
      );
      return [south.y > north.y, south.x < north.x, southStore.x > northStore.x];
    };
    assert.deepEqual(await sides(), [true, true, true]);
    await user.click("Turn the board");
    assert.deepEqual(await sides(), [false, false, false]);
  });

  pageTest(
    "stones fly, and a move that is cut short still lands",
    async (user) => {
      await user.open("play", { position: "0-1-4-19-4-2-1-1-3-0-1-0-6-6-S", rules: "zodi" });
      await user.choose("Opponent", "person");
      const flying = user.page.locator("#board .board > .stone").first();
      await Promise.all([
        flying.waitFor(),
        user.page.locator("#board .taken").first().waitFor(),
        user.sow("D"),
      ]);
      assert.equal(await user.board(), "1 2 5 0 6 4 3 3 5 0 0 0 13 6");

      await Promise.all([flying.waitFor(), user.pit("c").click()]);
      await user.click("Undo");
      await user.page.waitForTimeout(1200); // long enough for any stray stone to land
      assert.equal(await user.board(), "1 2 5 0 6 4 3 3 5 0 0 0 13 6");
      await user.picture("play");
    },
    { reducedMotion: "no-preference" },
  );

  pageTest("the keyboard and a screen reader reach every pit", async (user) => {
    await user.open("play");
    await user.choose("Opponent", "person");
    await user.page.getByRole("button", { name: "South E, 4 stones" }).focus();
    await user.press("Tab");
    await user.press("Enter");
    assert.equal(await user.board(), AFTER_F);
    assert.equal(await user.page.locator(":focus").getAttribute("aria-label"), "South F, 0 stones");
    await user.press("b");
    assert.deepEqual(await user.moves(), ["F(4) 0", "b(5) 0"]);
    await user.click("Rules");
    assert.match(await user.page.getByRole("dialog").innerText(), /counter-clockwise/);
    await user.picture("rules", {});
  });
});
