import assert from "node:assert/strict";
import { pageSuite, pageTest } from "./harness.js";
import { EXAMPLE, EXAMPLE_WITH_STORES, LAST_MOVE, START } from "./user.js";

const OPEN_SPIEL = "0 | 23 15 | 1 0 2 2 0 1 0 3 0 0 1 0";

const southIsNear = async (user) =>
  (await user.pit("A").boundingBox()).y > (await user.pit("a").boundingBox()).y;

pageSuite("A game keeps its own rules, sides and names", () => {
  pageTest("a lost game stays lost when the form changes", async (user) => {
    await user.open("play", { position: LAST_MOVE });
    await user.sow("A");
    await user.choose("You play", "North");
    await user.reload();
    assert.equal(await user.text("#headline"), "The computer wins 26–22");
    assert.match(await user.text("#draft-note"), /for the next new game/);
    assert.match(await user.save(), /\[South "Player"\]\n\[North "Computer"\]\n\[Result "22-26"\]/);
  });

  for (const undoFirst of [true, false]) {
    pageTest(
      `Go at the start plays by rules chosen ${undoFirst ? "after" : "before"} the undo`,
      async (user) => {
        await user.open("play");
        await user.sow("F");
        if (undoFirst) await user.click("Undo");
        await user.choose("Rules", "zodi");
        if (!undoFirst) await user.click("Undo");
        await user.click("Go");
        assert.equal((await user.shown()).rules, "zodi");
        assert.match(await user.letters(), /^[a-f]$/);
        assert.match(await user.text("#games"), /Awari · 2 moves/);
      },
    );
  }

  pageTest("the computer waits until the form is filled in", async (user) => {
    await user.open("play");
    await user.choose("You play", "North");
    await user.choose("Level", "1");
    await user.reload();
    assert.equal(await user.board(), START);
    await user.choose("Stones a pit", "3");
    assert.equal(await user.text("#headline"), "The computer waits for Go");
    await user.click("Start a New Game");
    assert.match((await user.moves()).join(), /^[A-F]\(3\) 0$/);
  });

  pageTest("an OpenSpiel position is Oware, and the next one is not", async (user) => {
    await user.open("explore");
    await user.paste(OPEN_SPIEL);
    assert.equal(await user.list("Rules").inputValue(), "oware");
    await user.reload();
    await user.paste(EXAMPLE);
    assert.equal((await user.shown()).rules, "awari");
    assert.equal(await user.list("Rules").inputValue(), "awari");
  });

  pageTest(
    "a refused change of rules leaves the right label",
    async (user) => {
      await user.open("explore", { position: "1 0 0 0 0 1 0 0 0 0 0 0 moves A", rules: "zodi" });
      await user.choose("Rules", "oware");
      assert.match(await user.notice(), /must feed/);
      assert.equal(await user.list("Rules").inputValue(), "zodi");
    },
    { badRequests: 1 },
  );

  pageTest("the board stays turned", async (user) => {
    for (const view of ["explore", "practise", "review", "play"]) {
      await user.open(view);
      await user.press("t");
      await user.reload();
      assert.equal(await southIsNear(user), false, view);
    }
    await user.choose("Level", "1");
    await user.choose("Rules", "zodi");
    assert.equal(await southIsNear(user), false);
  });

  pageTest("advice is at full strength, and moves go to those who made them", async (user) => {
    await user.open("play", { position: EXAMPLE_WITH_STORES });
    await user.choose("Level", "1");
    await user.choose("Opponent", "advise");
    await user.fill("South's name", "Ama");
    await user.fill("North's name", "<b>Kofi");
    assert.equal(await user.text("#headline"), "Advice for Ama: F(2) 3");
    assert.match(await user.text("#detail"), /^With it Ama wins by 2\./);
    assert.equal(await user.text("#board .suggested .name"), "F");
    await user.picture("advice");
    await user.sow("C");
    assert.match(await user.text("#headline"), /^Advice for <b>Kofi: [a-f]/);
    assert.match(await user.text("#report"), /Ama sowed 1 stone/);
    assert.match(await user.save(), /\[South "Ama"\]\n\[North "<b>Kofi"\]/);
  });

  pageTest("at a real board either side may start", async (user) => {
    await user.open("play");
    await user.choose("Opponent", "advise");
    await user.hasty.sow("cF");
    await user.settle();
    assert.equal(await user.letters(), "cF");
    await user.hasty.click("Start a New Game");
    await user.hasty.click("North starts");
    await user.press("b");
    assert.equal(await user.letters(), "b");
  });

  pageTest("the level can be changed after a finished game is taken up again", async (user) => {
    await user.open("play", { position: LAST_MOVE });
    await user.sow("A");
    await user.choose("Level", "5");
    await user.press("ArrowLeft", "e", "ArrowLeft");
    await user.choose("Level", "2");
    assert.equal(await user.list("Level").inputValue(), "2");
  });

  pageTest("back at the start, the board is the one that the form would start", async (user) => {
    await user.startTwoPeople();
    await user.sow("Cd");
    await user.choose("Stones a pit", "2");
    await user.press("Home");
    assert.equal(await user.board(), START.replaceAll("4", "2"));
    assert.match(await user.notice(), /under Earlier games/);
  });
});
