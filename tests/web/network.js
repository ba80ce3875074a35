// A proxy between the browser and the server, which delays, holds or fails the calls of the API.
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

/** What the browser gets in place of the server's answer. */
export const FAULTS = {
  dropped: (response) => response.destroy(),
  "a proxy's error": (response) => response.writeHead(502).end("<h1>Bad Gateway</h1>"),
  "a sign-in page": (response) => response.writeHead(200).end("<h1>Please sign in</h1>"),
  busy: (response) => response.writeHead(503).end('{"error":"Too many searches are waiting."}'),
};

export class Network {
  badRequests = 0;
  #proxy = createServer((request, response) => this.#relay(request, response));
  #failing = new Map();
  #held = new Map();
  #added = new Map();

  constructor(server, latencyMs) {
    this.server = server;
    this.latencyMs = latencyMs;
  }

  async start() {
    await once(this.#proxy.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.#proxy.address().port}/`;
  }

  stop() {
    this.#proxy.close();
    this.#proxy.closeAllConnections();
  }

  /** Until `heal`. */
  fail(call, fault = "dropped") {
    this.#failing.set(call, FAULTS[fault]);
  }

  heal() {
    this.#failing.clear();
  }

  /** Returns the function that lets those calls through again. */
  hold(call) {
    let release;
    this.#held.set(call, new Promise((resolve) => (release = resolve)));
    return release;
  }

  addParameters(call, parameters) {
    this.#added.set(call, `&${new URLSearchParams(parameters)}`);
  }

  async #relay(request, response) {
    const call = request.url.match(/^\/api\/(\w+)/)?.[1];
    if (call) await Promise.all([sleep(this.latencyMs), this.#held.get(call)]);
    if (response.destroyed) return;
    const fault = this.#failing.get(call ?? request.url);
    if (fault) return fault(response);
    const url = new URL(request.url + (this.#added.get(call) ?? ""), this.server.address);
    const { method, headers } = request;
    const onward = forward(url, { method, headers, agent: false }, (answer) => {
      if (answer.statusCode === 400) ++this.badRequests;
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(onward).on("error", () => response.destroy());
  }
}
