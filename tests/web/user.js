// The page as a user works it. An action waits until the page has nothing left to do, unless it is
// done on `hasty`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD } from "./server.js";

export const START = "4 4 4 4 4 4 4 4 4 4 4 4 0 0";
// Romein and Bal's database gives this board the value 0, and A to F -1 -1 -2 -2 -2 0.
export const EXAMPLE = "1 1 1 1 1 2 4 2 3 0 0 0";
export const EXAMPLE_WITH_STORES = "1-1-1-1-1-2-4-2-3-0-0-0-17-15-S";
// South's only move leaves North none. South takes the two stones that are left, and loses.
export const LAST_MOVE = "1-0-0-0-1-0-0-0-0-0-0-0-20-26-S";

/** Runs in every page, for `User.notice`. */
export function watchNotices() {
  new MutationObserver(() => {
    const notice = document.querySelector("#notice");
    if (notice?.textContent && notice.checkVisibility()) window.latestNotice = notice.textContent;
  }).observe(document, { subtree: true, childList: true });
}

export class User {
  constructor(page, network) {
    this.page = page;
    this.network = network;
    this.server = network.server;
  }

  get hasty() {
    return Object.assign(new User(this.page, this.network), { settle: async () => {} });
  }

  async newTab() {
    return new User(await this.page.context().newPage(), this.network);
  }

  async settle() {
    // A change of address is handled in a later task than the click that made it.
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.waitForFunction(() => !document.body.hasAttribute("data-working"));
  }

  async open(view, parameters = {}) {
    await this.page.goto(`${this.network.address}#${view}?${new URLSearchParams(parameters)}`);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  // Forced, because Playwright would wait for a control that is marked as having nothing to do.
  async click(name, role = "button") {
    await this.page.getByRole(role, { name, exact: true }).first().click({ force: true });
    await this.settle();
  }

  async clickOn(selector) {
    await this.page.locator(selector).first().click({ force: true });
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  list(label) {
    return this.page.getByRole("combobox", { name: label });
  }

  /** Leaves the focus on the list, as a mouse does. */
  async choose(label, value) {
    await this.list(label).focus();
    await this.list(label).selectOption(value);
    await this.settle();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  async fill(label, text) {
    await this.field(label).fill(text);
    await this.settle();
  }

  async paste(position) {
    await this.fill("A position in any notation", position);
    await this.click("Show");
  }

  position() {
    return this.field("A position in any notation").inputValue();
  }

  async review(record) {
    await this.fill("A game record", record);
    await this.clickOn("#review-form .primary");
  }

  async openFile(text) {
    const [picker] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.click("Open a file"),
    ]);
    await picker.setFiles({ name: "games.ogn", mimeType: "text/plain", buffer: Buffer.from(text) });
    await this.settle();
  }

  /** The text of the file that the button saves. */
  async save(name = "Save as OGN") {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    return readFileSync(await download.path(), "utf8");
  }

  async startTwoPeople() {
    await this.open("play");
    await this.choose("Opponent", "person");
  }

  pit(letter) {
    return this.page.locator(`#board [data-pit="${letter}"]`);
  }

  async sow(letters) {
    for (const letter of letters) await this.clickOn(`#board [data-pit="${letter}"]`);
  }

  legalMoves() {
    const pits = this.page.locator('#board .pit[aria-disabled="false"]');
    return pits.evaluateAll((all) => all.map((pit) => pit.dataset.pit));
  }

  /** Returns both stores. */
  async playToTheEnd() {
    for (let legal = await this.legalMoves(); legal.length; legal = await this.legalMoves()) {
      await this.press(legal.at(-1).toLowerCase());
    }
    return (await this.board()).split(" ").slice(12).map(Number);
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  /** The latest that was shown. On a busy machine it may be gone before the page has settled. */
  notice() {
    return this.page.evaluate(() => window.latestNotice);
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  box(selector) {
    return this.page.locator(selector).boundingBox();
  }

  /** The counts of A to f and of both stores. The stones that are drawn must agree with the pits'. */
  async board(id = "#board") {
    const counts = await this.texts(`${id} .count`);
    const heaps = this.page.locator(`${id} .pit .hollow`);
    const drawn = await heaps.evaluateAll((all) => all.map((heap) => `${heap.childElementCount}`));
    assert.deepEqual(drawn, counts.slice(0, 12));
    return counts.join(" ");
  }

  moves() {
    return this.texts("#moves button");
  }

  async letters() {
    return (await this.moves()).map((move) => move[0]).join("");
  }

  /** The position and rules of the board, as the API takes them. */
  async shown() {
    const link = await this.page.locator("#explore-here").getAttribute("href");
    return Object.fromEntries(new URLSearchParams(link.split("?")[1]));
  }

  async picture(name, options = { fullPage: true }) {
    if (this.network.latencyMs) return;
    await this.page.mouse.move(0, 0);
    const path = join(BUILD, "screenshots", `${name}.png`);
    await this.page.screenshot({ path, caret: "initial", ...options });
  }
}
