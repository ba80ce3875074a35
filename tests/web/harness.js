// Runs the tests of one file against the built program, in a real browser.
//
// CHROMIUM and FIREFOX name the browsers, if they are not on the PATH. The tests leave pictures in
// build/screenshots.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, describe, it } from "node:test";
import playwright from "playwright-core";
import { Network } from "./network.js";
import { PATIENCE_MS, Server } from "./server.js";
import { User, watchNotices } from "./user.js";

const LATENCIES_MS = [0, 200];
// A test spends most of its time waiting.
const TESTS_AT_ONCE = 6;

export const phone = (width, height) => ({
  viewport: { width, height },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
});

function findProgram(variable, names) {
  const candidates = process.env.PATH.split(delimiter).flatMap((directory) =>
    names.map((name) => join(directory, name)),
  );
  const found = process.env[variable] ?? candidates.find((path) => existsSync(path));
  assert.ok(found, `${names[0]} is not on the PATH. Install it, or name it in $${variable}.`);
  return found;
}

const launchChromium = () =>
  playwright.chromium.launch({
    executablePath: findProgram("CHROMIUM", [
      "chromium-headless-shell",
      "chromium",
      "chromium-browser",
      "google-chrome",
    ]),
    args: ["--disable-gpu", "--disable-quic"],
  });

// Playwright's `firefox` needs a patched browser. This one speaks WebDriver BiDi to a plain one.
export const launchFirefox = () =>
  playwright._bidiFirefox.launch({
    executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
    channel: "moz-firefox",
  });

let sharedServer, browser;

export function pageSuite(name, defineTests, launch = launchChromium) {
  describe(name, { concurrency: TESTS_AT_ONCE }, () => {
    before(async () => {
      sharedServer = await new Server().start();
      browser = await launch();
    });
    after(async () => {
      await browser?.close();
      sharedServer?.stop();
    });
    defineTests();
  });
}

/**
 * A test in a fresh browser profile, once at each latency. It fails on any error of a script, any
 * request to another origin, and any bad request beyond those that it says it brings about.
 */
export function pageTest(name, body, settings = {}) {
  const { badRequests = 0, ownServer, latencies = LATENCIES_MS, ...options } = settings;
  for (const latency of latencies) {
    it(latency ? `${name}, at ${latency} ms` : name, async () => {
      const server = ownServer ? await new Server().start() : sharedServer;
      const network = new Network(server, latency);
      await network.start();
      const usual = { viewport: { width: 1280, height: 860 }, reducedMotion: "reduce" };
      const context = await browser.newContext({ ...usual, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      await context.addInitScript(watchNotices);
      const errors = watchForErrors(context, network.address);
      try {
        await body(new User(await context.newPage(), network));
        assert.deepEqual(errors, []);
        if (badRequests !== "any") assert.equal(network.badRequests, badRequests);
      } finally {
        await context.close();
        network.stop();
        if (ownServer) server.stop();
      }
    });
  }
}

function watchForErrors(context, address) {
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().stack));
  context.on("console", (message) => {
    // The network counts the failures that it did not bring about itself.
    const isOfRequest = /^Failed to load resource(?!.*status of 404)/.test(message.text());
    if (message.type() === "error" && !isOfRequest) errors.push(message.text());
  });
  context.on(
    "request",
    (request) => request.url().startsWith(address) || errors.push(request.url()),
  );
  return errors;
}
