import { equal } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inVsCode } from "./code-server.mjs";
import { DEAD_FIELD, exampleRepository, until, write } from "./scene.mjs";

const VALUES = "size: 2\nrole: Node\n";
const folder = exampleRepository({
  "chart/Chart.yaml": "apiVersion: v2\nname: workers\nversion: 1.0.0\n",
  "chart/values.yaml": VALUES,
  "chart/templates/workers.yaml":
    "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: workers\nspec:\n  role: {{ .Values.role }}\n  minSize: {{ .Values.size }}\n  maxSize: 90\n",
});
const onDisk = () => readFileSync(join(folder, "cluster.yaml"), "utf8");
write(
  join(folder, "group.yaml.tmpl"),
  "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: {{ .name }}\nspec:\n  role: Worker\n",
);

write(join(folder, "kops-edit-123456yaml"), onDisk().replaceAll("prod.example.com", "edit.example.com"));
write(
  join(folder, "old.yaml"),
  "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata:\n  name: web\nspec:\n  topology:\n    class: standard # ours\n    version: v1.34.3\n",
);

await inVsCode(folder, async (page) => {
  const visible = (selector, hasText) => page.locator(selector, { hasText }).filter({ visible: true }).first();
  const screenshot = (name) => page.screenshot({ path: `test/editors/output/${name}.png`, animations: "disabled" });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const editorOf = (name) => `.monaco-editor[data-uri$="/${name}"]`;

  /** VS Code drops a click on a lens that it is refreshing, and closes a pop-up when new findings arrive. */
  const bringUp = (selector, text, act) =>
    until(`${selector} with "${text}"`, async () => {
      await press("Escape");
      await act();
      return visible(selector, text)
        .waitFor({ timeout: 5000 })
        .then(
          () => true,
          () => false,
        );
    });
  const openLens = (title, text) =>
    bringUp(".quick-input-widget", text, () => visible(".codelens-decoration a", title).click());
  const openHover = (text) => bringUp(".monaco-hover", text, () => press("Control+k", "Control+i"));

  async function open(name, severity = "error") {
    await visible(".explorer-folders-view .monaco-list-row", name).dblclick();
    await page
      .locator(`${editorOf(name)} .squiggly-${severity}`)
      .first()
      .waitFor({ state: "attached" });
  }

  async function goTo(text) {
    const lines = onDisk().split("\n");
    const line = lines.findIndex((candidate) => candidate.includes(text));
    await press("Escape", "Control+g");
    await visible(".quick-input-widget").waitFor();
    await page.keyboard.type(`${line + 1}:${lines[line].indexOf(text) + 2}`);
    await press("Enter");
    await visible('[id="status.editor.selection"]', `Ln ${line + 1},`).waitFor();
  }

  async function save(what, isThere) {
    await until(what, async () => {
      await press("Control+s");
      return isThere(onDisk());
    });
  }

  async function quickFix(title, picture) {
    await bringUp(".action-widget", title, () => press("Control+."));
    await screenshot(picture);
    await press("Enter");
  }

  async function runCommand(title) {
    await bringUp(".quick-input-list .monaco-list-row.focused", title, async () => {
      await press("F1");
      await page.keyboard.type(title);
    });
    await press("Enter");
  }

  // With no file open, the extension starts and lists the findings of closed files.
  await visible(".explorer-folders-view .monaco-list-row", "cluster.yaml").waitFor();
  await runCommand("Focus on Problems View");
  await visible(".markers-panel .monaco-list-row", DEAD_FIELD).waitFor();
  await screenshot("problems");
  await press("Control+j");

  // A chart's value is checked, fixed and previewed where it is written.
  const values = editorOf("values.yaml");
  await visible(".explorer-folders-view .monaco-list-row", "chart").click();
  await visible(".explorer-folders-view .monaco-list-row", "values.yaml").dblclick();
  await visible(`${values} .view-line`, "role").click();
  await press("End", "Backspace");
  await page.locator(`${values} .squiggly-error`).first().waitFor({ state: "attached" });
  await openHover(/Ends up in/);
  await screenshot("value");
  await quickFix("Node", "value-fix");
  await until("the fixed value on disk", async () => {
    await press("Control+s");
    const isMarked = (await page.locator(`${values} .squiggly-error`).count()) > 0;
    return !isMarked && readFileSync(join(folder, "chart/values.yaml"), "utf8") === VALUES;
  });
  await runCommand("Show Expanded Objects");
  await visible(".view-line", /minSize:\s2$/).waitFor();
  await press("Control+Home", "End");
  await page.keyboard.type("5");
  await visible(".view-line", /minSize:\s25$/).waitFor();
  await screenshot("expanded");
  await runCommand("Compare Expanded Objects");
  await page.locator(".monaco-diff-editor .char-insert").first().waitFor({ state: "attached" });
  await screenshot("expanded-diff");
  await press("Control+s");
  await runCommand("Close All Editor Groups");
  await visible(".explorer-folders-view .monaco-list-row", "chart").click();

  // A template is checked without being relabelled.
  await open("group.yaml.tmpl");
  equal(await page.locator('[id="status.editor.mode"]').innerText(), "Plain Text");

  await open("kops-edit-123456yaml");

  await open("old.yaml", "info");
  await bringUp(".action-widget", /Migrate this/, () => press("Control+Shift+r"));
  await screenshot("migrate");
  await press("Enter");
  await until("the migration on disk", async () => {
    await press("Control+s");
    return readFileSync(join(folder, "old.yaml"), "utf8").includes("classRef:\n      name: standard # ours");
  });

  await open("cluster.yaml");
  await press("Control+b");
  await visible(".statusbar-item", "kOps 1.32 to 1.36 · Kubernetes 1.32").waitFor();

  await openLens(/1\.33:\s\d\sblockers/, "APIListChunking");
  await screenshot("upgrade");

  await goTo("control-plane-a");
  await press("F12");
  await visible('[id="status.editor.selection"]', "Ln 55,").waitFor();
  await screenshot("definition");

  await goTo(DEAD_FIELD);
  await openHover("Documentation");
  await screenshot("hover");
  await quickFix(`Remove ${DEAD_FIELD}`, "fix");
  await save("the fix on disk", (text) => !text.includes(DEAD_FIELD));

  await goTo("featureGates");
  await press("Home", "Enter", "ArrowUp", "End");
  await page.keyboard.type("auditLogMaxA");
  await bringUp(".suggest-widget .monaco-list-row.focused", "auditLogMaxAge", () => press("Control+Space"));
  await screenshot("completion");
  await press("Enter");
  await page.keyboard.type("30");
  await save("the completion on disk", (text) => text.includes("\n    auditLogMaxAge: 30\n"));

  await goTo("serviceAccountIssuerDiscovery");
  await press("Shift+ArrowDown", "Control+/");
  await save("the edit on disk", (text) => text.includes("\n    discoveryStore"));
  await page.locator(".squiggly-warning").first().waitFor({ state: "attached" });
  await goTo("s3://example-oidc");
  await openHover(/token issuer changes.*Quick Fix/s);
  await screenshot("hazard");

  await goTo("apiVersion");
  await press("Control+Home");
  await openLens(/^replaces/, "serviceAccountIssuerDiscovery");
  await screenshot("rollout");

  await bringUp(".quick-input-widget", "kOps release", () => visible(".statusbar-item", "Kubernetes 1.32").click());
  await visible(".quick-input-list .monaco-list-row", "kOps release").click();
  await visible(".quick-input-list .monaco-list-row", /^1\.34$/).click();
  await visible(".statusbar-item", "kOps 1.34 · Kubernetes 1.32").waitFor();
});
