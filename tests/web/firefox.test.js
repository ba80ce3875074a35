import assert from "node:assert/strict";
import { launchFirefox, pageSuite, pageTest } from "./harness.js";

pageSuite(
  "In Firefox",
  () => {
    pageTest(
      "a whole game against the computer, a reload and its review",
      async (user) => {
        await user.open("play");
        await user.choose("Rules", "zodi");
        await user.press("a");
        await user.choose("Level", "2");
        await user.press("ArrowLeft", "ArrowRight");
        assert.equal(await user.list("Level").inputValue(), "2");
        const [south, north] = await user.playToTheEnd();
        const verdict =
          south === north ? "A draw," : south > north ? "You win" : "The computer wins";
        await user.reload();
        assert.equal(
          await user.text("#headline"),
          `${verdict} ${Math.max(south, north)}–${Math.min(south, north)}`,
        );

        const letters = await user.letters();
        assert.equal(letters[0], "A");
        await user.click("Review the game");
        assert.equal(await user.letters(), letters);
        assert.ok(
          (await user.text("#review-summary")).startsWith(
            `${letters.length} of ${letters.length} moves reviewed, by Zodi`,
          ),
        );
        await user.clickOn("#graph circle");
        assert.match(await user.text("#headline"), /mistake, costing/);
      },
      { latencies: [0] },
    );
  },
  launchFirefox,
);
