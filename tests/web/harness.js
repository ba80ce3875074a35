// Runs the built program and a real Chromium for the tests of one file.
//
// AWARI_PROGRAM names the program and CHROMIUM the browser, if they are not in the usual places.
// The tests leave pictures in build/screenshots.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BUILD = fileURLToPath(new URL("../../build", import.meta.url));
const PROGRAM = process.env.AWARI_PROGRAM ?? join(BUILD, "test/awari");
const PATIENCE_MS = 60_000;

export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

let folder, server, address, browser;

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((directory) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert.ok(found, "Chromium is not on the PATH. Install it, or name it in $CHROMIUM.");
  return found;
}

// The server starts with no tables at all.
before(async () => {
  folder = mkdtempSync(join(tmpdir(), "awari-page-"));
  const env = { ...process.env, AWARI_RULES: "" };
  server = spawn(PROGRAM, ["serve", "--port", "0", "--db", folder], { env });
  [address] = await once(createInterface(server.stdout), "line", {
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  server.kill("SIGINT");
  rmSync(folder, { recursive: true });
});

export function buildTables(stones) {
  execFileSync(PROGRAM, ["build", "--rules", "awari", "--stones", stones, "--db", folder], {
    stdio: "pipe",
  });
}

/** The page as a user works it. Every action waits until the page has nothing left to do. */
class User {
  constructor(page) {
    this.page = page;
  }

  async settle() {
    // A change of address is handled in a later task than the click that made it.
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.locator("body:not([data-working])").waitFor();
  }

  async open(view, parameters = {}) {
    await this.page.goto(`${address}#${view}?${new URLSearchParams(parameters)}`);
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

  async press(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  async choose(label, value) {
    await this.page.getByRole("combobox", { name: label }).selectOption(value);
    await this.settle();
  }

  pit(letter) {
    return this.page.locator(`#board [data-pit="${letter}"]`);
  }

  async sow(letters) {
    for (const letter of letters) {
      await this.pit(letter).click({ force: true });
      await this.settle();
    }
  }

  legalMoves() {
    const pits = this.page.locator('#board .pit[aria-disabled="false"]');
    return pits.evaluateAll((all) => all.map((pit) => pit.dataset.pit));
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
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

  async picture(name, options = { fullPage: true }) {
    await this.page.mouse.move(0, 0);
    await this.page.screenshot({ path: join(BUILD, "screenshots", `${name}.png`), ...options });
  }
}

/**
 * A test in a fresh browser profile. It fails on any console error or request to another origin.
 * Chromium logs each 400 as an error, so a test of bad input says how many it brings about.
 */
export function pageTest(name, body, { badRequests = 0, ...options } = {}) {
  test(name, async () => {
    const usual = { viewport: { width: 1280, height: 860 }, reducedMotion: "reduce" };
    const context = await browser.newContext({ ...usual, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(address) || errors.push(request.url()),
    );
    try {
      await body(new User(page));
      const unexpected = errors.filter((error) => !error.includes("status of 400"));
      assert.deepEqual(unexpected, []);
      assert.equal(errors.length, badRequests);
    } finally {
      await context.close();
    }
  });
}
