import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

export const DEAD_FIELD = "authorizationRbacSuperUser";

export function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** The kOps example and any further files, committed to a repository of their own. */
export function exampleRepository(files = {}) {
  const folder = join(homedir(), "clusters");
  cpSync("examples/kops", folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) write(join(folder, name), text);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: folder });
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "-m", "Start");
  return folder;
}

/** The set-up that the manual gives for an editor. */
export const documented = (language) =>
  new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "m").exec(readFileSync("docs/editors.md", "utf8"))[1];

export async function until(what, isThere) {
  for (const deadline = Date.now() + 120_000; !(await isThere()); await pause(200)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
  }
}
