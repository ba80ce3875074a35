import assert from "node:assert/strict";
import { buildTables, pageTest } from "./harness.js";

// Romein and Bal's database gives this board the value 0, and A to F -1 -1 -2 -2 -2 0.
const EXAMPLE = "1 1 1 1 1 2 4 2 3 0 0 0";
const EXAMPLE_WITH_STORES = "1-1-1-1-1-2-4-2-3-0-0-0-17-15-S";

const positionField = (user) => user.page.getByLabel("A position in any notation");

async function paste(user, position) {
  await positionField(user).fill(position);
  await user.click("Show");
}

async function review(user, record) {
  await user.page.getByLabel("A game record").fill(record);
  await user.click("Review");
}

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

  await paste(user, "0 | 23 15 | 1 0 2 2 0 1 0 3 0 0 1 0");
  assert.match(user.page.url(), /rules=oware/);
  assert.match(await user.text("#headline"), /wins by at least \d+; about \d+/);
  await user.picture("oware");
});

pageTest("the editor sets up any position", async (user) => {
  await user.open("explore");
  await user.page.getByText("Edit the position").click();
  await user.click("Empty the board");
  await user.sow("FFaa");
  await user.pit("a").click({ modifiers: ["Shift"], force: true });
  await user.settle();
  await user.page.getByRole("spinbutton", { name: "b", exact: true }).fill("2");
  await user.press("Enter");
  await user.choose("To move", "North");
  assert.equal(await positionField(user).inputValue(), "0-0-0-0-0-2-1-2-0-0-0-0-17-15-N");
  assert.equal(await user.board(), "0 0 0 0 0 2 1 2 0 0 0 0 17 15");
  await user.picture("editor");
});

pageTest("the editor takes a stone from a store, and can forget the stores", async (user) => {
  await user.open("explore");
  await user.page.getByText("Edit the position").click();
  await user.sow("A");
  assert.equal(await positionField(user).inputValue(), "2-1-1-1-1-2-4-2-3-0-0-0-16-15-S");
  await user.page.getByRole("spinbutton", { name: "South's store" }).fill("");
  await user.press("Tab");
  assert.equal(await positionField(user).inputValue(), "2 1 1 1 1 2 4 2 3 0 0 0");
  await user.choose("To move", "North");
  assert.match(await user.text("#notice"), /rows swapped/);
});

pageTest("closing the editor keeps an edit that is on its way", async (user) => {
  await user.open("explore");
  const [summary, detail] = [
    user.page.getByText("Edit the position"),
    user.page.locator("#detail"),
  ];
  await summary.click();
  await detail.getByText("Editing").waitFor();
  await user.settle();

  let release;
  const released = new Promise((resolve) => (release = resolve));
  await user.page.route("**/api/game*", (route) => released.then(() => route.continue()));
  await user.pit("A").click({ force: true });
  await summary.click();
  await detail.getByText("Exact").waitFor();
  release();
  await user.settle();
  assert.equal(await positionField(user).inputValue(), "2-1-1-1-1-2-4-2-3-0-0-0-16-15-S");
});

pageTest(
  "a bad position says why and changes nothing",
  async (user) => {
    await user.open("explore", { position: "1 2 3" });
    assert.match(await user.text("#headline"), /no position/);
    const shown = await user.board();
    await paste(user, "9 9 9 9 9 9 9 9 9 9 9 9");
    assert.match(await user.text("#notice"), /48/);
    assert.equal(await user.board(), shown);
  },
  { badRequests: 2 },
);

pageTest("practice offers a retry after a slip, and defends a win to its end", async (user) => {
  await user.page.route("**/api/practice?*", (route) =>
    route.continue({ url: `${route.request().url()}&seed=1` }),
  );
  await user.open("practise");
  assert.equal(await user.text("#headline"), "Play and win");
  assert.deepEqual(await user.texts("#board .worth"), []);
  const ask = async () => {
    const link = await user.page.locator("#explore-here").getAttribute("href");
    const url = new URL(`api/query?${link.split("?")[1]}`, user.page.url());
    return (await user.page.request.get(url.href)).json();
  };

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
  const file = {
    name: "games.ogn",
    mimeType: "text/plain",
    buffer: Buffer.from(`\ufeff${game("C")}${game("F")}`),
  };
  await user.page.getByLabel("Or open a file").setInputFiles(file);
  await user.page.locator("#graph circle.proved").waitFor();
  await user.click("C(1) 0, proved mistake");
  assert.equal(await user.text("#headline"), "1. C(1) 0 is a proved mistake, costing 2 stones");
  assert.ok((await user.text("#detail")).startsWith(`After it ${name} draws. With F`));
  assert.equal(await user.page.locator("main img").count(), 0);

  await user.choose("Game", "2");
  assert.deepEqual(await user.moves(), ["F(2) 3"]);
  assert.equal(await user.page.locator("#graph circle").count(), 0);
});

pageTest("a long review fills in as it goes, and can be cancelled", async (user) => {
  const record = "AbFdDfCbBdAbFeCbDfBbCcEfDeEcBfCdAaEbCfDcAfFbDaCfBeEcBbCaDfEcAdCbEfBeCfEcBdFdCfAb";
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

  await user.choose("Time a move", "20ms");
  await user.click("Review");
  assert.equal(parseInt(await user.text("#review-summary")), plies);
  await user.page.locator("#graph circle.proved").first().click({ force: true });
  assert.match(await user.text("#headline"), /is a proved mistake/);
  await user.picture("review");
});

pageTest("a record with an illegal move is reviewed up to it", async (user) => {
  await user.open("review");
  await review(user, "1. F f 2. F");
  assert.match(await user.text("#review-summary"), /^2 of 2 moves[^]*stops early.*empty/);
});

pageTest("the tables view names the next build, and shows tables that appear", async (user) => {
  await user.open("tables");
  assert.match(await user.text("#tables-summary"), /^None is built/);
  assert.match(await user.text("#next-command"), /^awari build --rules awari --stones 17 /);
  const board = { position: "1 1 1 1 1 2 4 2 3 0 1 0", best: 0 };
  const url = new URL(`api/query?${new URLSearchParams(board)}`, user.page.url()).href;
  const ask = async () => (await user.page.request.get(url)).json();
  assert.equal((await ask()).missing, 17);

  buildTables("17");
  assert.equal((await ask()).exact, true);
  await user.reload();
  assert.equal(await user.page.locator("#table-list svg").count(), 18);
  assert.match(await user.text("#table-list li:first-child"), /^17 stones21,474,180 boards/);
  await user.picture("tables", {});
});
