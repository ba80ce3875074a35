// The built program, serving a folder that starts with no tables. AWARI_PROGRAM may name it.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const BUILD = fileURLToPath(new URL("../../build", import.meta.url));
export const PATIENCE_MS = 60_000;
const PROGRAM = resolve(process.env.AWARI_PROGRAM ?? join(BUILD, "test/awari"));

export class Server {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "awari-page-")));
  #process = spawn(PROGRAM, ["serve", "--port", "0", "--db", ".", "--searches", "12"], {
    cwd: this.folder,
    env: { ...process.env, AWARI_RULES: "" },
  });

  async start() {
    [this.address] = await once(createInterface(this.#process.stdout), "line", {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return this;
  }

  stop() {
    this.#process.kill("SIGINT");
    rmSync(this.folder, { recursive: true });
  }

  async ask(call, parameters) {
    return (await fetch(`${this.address}api/${call}?${new URLSearchParams(parameters)}`)).json();
  }

  buildTables(stones) {
    return promisify(execFile)(PROGRAM, [
      "build",
      "--rules",
      "awari",
      "--stones",
      stones,
      "--db",
      this.folder,
    ]);
  }
}
