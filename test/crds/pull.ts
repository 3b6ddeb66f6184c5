import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BIN } from "../support/built";

/** Does not block, since the server that it talks to may be in this process. */
export const pull = (cwd, args, env = {}) =>
  new Promise((resolve) => {
    execFile(
      process.execPath,
      [BIN, "crds", "pull", ...args],
      { cwd, env: { HOME: cwd, ...env } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

export function storeOf(folder) {
  const store = join(folder, ".cluster-yaml/crds");
  return Object.fromEntries(readdirSync(store).map((name) => [name, readFileSync(join(store, name), "utf8")]));
}
