import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DEAD_FIELD, documented, exampleRepository, until, write } from "./scene.mjs";

const folder = exampleRepository();
const file = join(folder, "cluster.yaml");
write(join(process.env.XDG_CONFIG_HOME, "helix/languages.toml"), documented("toml"));

const tmux = (...args) =>
  execFileSync("tmux", ["-S", join(folder, "../tmux.sock"), ...args], { cwd: folder, encoding: "utf8" });
const screen = () => tmux("capture-pane", "-p");
const shows = (text) => until(`"${text}" on the screen`, () => screen().includes(text));
const press = (...keys) => tmux("send-keys", ...keys);
const lineOf = (text) =>
  readFileSync(file, "utf8")
    .split("\n")
    .findIndex((line) => line.includes(text)) + 1;

tmux("new", "-d", "-x", "160", "-y", "50", `${resolve(".tools/helix/bin/hx")} cluster.yaml:${lineOf(DEAD_FIELD)}:8`);
try {
  await shows("kubernetes/removed-flag");
  press("Space", "k");
  await shows("Documentation");
  press("Escape");
  await until("the hover to close", () => !screen().includes("Documentation"));
  press("Space", "a");
  await shows(`Remove ${DEAD_FIELD}`);
  press("Enter");
  await until("the fix", () => !screen().includes(DEAD_FIELD));
  press(":w", "Enter");
  await until("the file to be saved", () => lineOf(DEAD_FIELD) === 0);
  press(`:${lineOf("kubernetesVersion")}`, "Enter", "Space", "a");
  await shows("Preview the upgrade to Kubernetes 1.33");
} catch (error) {
  console.error(screen());
  throw error;
} finally {
  tmux("kill-server");
}
