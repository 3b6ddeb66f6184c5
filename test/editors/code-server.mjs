import { execFileSync, spawn } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { until, write } from "./scene.mjs";

const ADDRESS = "127.0.0.1:8931";
const BROWSER_FLAGS = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (part) => `--disable-${part}`,
);

const SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "workbench.startupEditor": "none",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "files.autoSave": "off",
};

/** Installs the packed extension in VS Code, opens a folder, and hands its page to `work`. */
export async function inVsCode(folder, work) {
  // The wrapper script would take the wrong Node from PATH.
  const node = ".tools/code-server/bin/node";
  const entry = [
    ".tools/code-server/share/code-server/out/node/entry.js",
    `--user-data-dir=${join(homedir(), "data")}`,
    `--extensions-dir=${join(homedir(), "extensions")}`,
    "--disable-telemetry",
    "--disable-update-check",
  ];
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  write(join(homedir(), "data/User/settings.json"), JSON.stringify(SETTINGS));
  execFileSync(node, [...entry, "--install-extension", "cluster-yaml.vsix"], { env });
  const serving = [`--bind-addr=${ADDRESS}`, "--auth=none", "--disable-workspace-trust", "--disable-proxy"];
  const server = spawn(node, [...entry, ...serving], { env, detached: true, stdio: "ignore" });
  let browser;
  try {
    await until("code-server", () =>
      fetch(`http://${ADDRESS}/healthz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    browser = await chromium.launch({ executablePath, args: ["--no-first-run", ...BROWSER_FLAGS] });
    const page = await browser.newPage({ viewport: { width: 1200, height: 620 } });
    page.setDefaultTimeout(90_000);
    await page.goto(`http://${ADDRESS}/?folder=${folder}`);
    await work(page).catch(async (error) => {
      await page.screenshot({ path: "test/editors/output/failure.png" });
      throw error;
    });
  } finally {
    await browser?.close();
    process.kill(-Number(server.pid));
  }
}
