import assert from "node:assert/strict";
import { pageSuite, pageTest, phone } from "./harness.js";

const RECORD = "AbFdDfCbBdAbFeCbDfBbCcEfDeEcBfCdAaEbCfDc";

/** Each part lies wholly on the screen, with nothing over its middle. */
async function assertSeen(user, ...selectors) {
  for (const selector of selectors) {
    const seen = await user.page.locator(selector).evaluate((part) => {
      const { top, bottom, x, width } = part.getBoundingClientRect();
      const uppermost = document.elementFromPoint(x + width / 2, (top + bottom) / 2);
      return top >= 0 && bottom <= innerHeight && part.contains(uppermost);
    });
    assert.ok(seen, `${selector} cannot be seen`);
  }
}

async function tap(user, selector) {
  await user.page.locator(selector).first().tap({ force: true });
  await user.settle();
}

pageSuite("On a phone", () => {
  for (const [width, height] of [
    [375, 667],
    [568, 320],
  ]) {
    const size = `${width}×${height}`;
    const picture = (user, name, options = {}) => user.picture(`phone-${width}-${name}`, options);

    pageTest(
      `a notice covers neither the board nor its buttons at ${size}`,
      async (user) => {
        await user.open("play");
        await assertSeen(user, "#headline", "#board", "#go", "#hint");
        assert.ok((await user.pit("A").boundingBox()).width >= 44);
        await tap(user, '#board [data-pit="F"]');
        assert.equal((await user.moves()).length, 2);
        await picture(user, "play");
        await tap(user, '#board [data-pit="c"]');
        await assertSeen(user, "#headline", "#notice", "#board", "#go", "#hint");
        await picture(user, "notice");
      },
      phone(width, height),
    );

    pageTest(
      `the board and its verdict come into view at ${size}`,
      async (user) => {
        const tapAndSee = async (selector, name) => {
          await tap(user, selector);
          await picture(user, name);
          await assertSeen(user, "#headline", "#detail", "#board");
        };
        await user.open("play");
        await tapAndSee("#play-form .primary", "new-game");
        await user.open("review");
        await user.choose("Time a move", "20ms");
        await user.review(RECORD);
        await tapAndSee("#graph circle", "graph");
        await tapAndSee("#explore-here", "explore");
        await user.open("practise");
        await tapAndSee("#practice-form .primary", "practise");
      },
      phone(width, height),
    );

    pageTest(
      `every view fits ${size}, in the dark`,
      async (user) => {
        await user.startTwoPeople();
        await user.fill("South's name", "Nana Osei Tutu Opemsoo of Kumasi II");
        await user.sow("F");
        await user.click("Review the game");
        for (const view of ["Review", "Play", "Explore", "Practise", "Tables"]) {
          await user.click(view, "link");
          assert.equal(
            await user.page.evaluate(() => document.documentElement.scrollWidth),
            width,
            view,
          );
          await picture(user, `dark-${view.toLowerCase()}`, { fullPage: true });
        }
        await user.click("Rules");
        await picture(user, "dark-rules");
        await user.click("Close");
        const paper = () =>
          user.page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
        assert.equal(await paper(), "rgb(25, 21, 18)");
        await user.click("Switch between light and dark");
        await user.reload();
        assert.equal(await paper(), "rgb(246, 240, 228)");
      },
      { ...phone(width, height), colorScheme: "dark" },
    );
  }
});
