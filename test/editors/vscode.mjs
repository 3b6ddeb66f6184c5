import { equal, match, notEqual } from "node:assert/strict";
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
  `{{/* One group for each zone. */}}
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: {{ .name }}-nodes # as in the values
spec:
  role: Worker
  {{- if .spot }}
  maxPrice: "{{ .price }}"
  {{- end }}
  minSize: 2
`,
);

write(join(folder, "kops-edit-123456yaml"), onDisk().replaceAll("prod.example.com", "edit.example.com"));
write(
  join(folder, "old.yaml"),
  "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata:\n  name: web\nspec:\n  topology:\n    class: standard # ours\n    version: v1.34.3\n",
);

write(join(folder, "new.yaml"), "");
write(join(folder, "pinned/.cluster-yaml.yaml"), 'kopsVersion: "1.35"\n');
write(
  join(folder, "pinned/pool.tftpl"),
  `apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: \${name}\nspec:\n  role: Worker\n`,
);
write(join(folder, "nginx.conf.j2"), "listen {{ port }};\n");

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

  const untilWebviewShows = (selector, hasText) =>
    until(`${selector} in a webview`, async () => {
      const inFrames = page
        .frames()
        .slice(1)
        .map((frame) =>
          frame
            .locator(selector, { hasText })
            .count()
            .catch(() => 0),
        );
      return (await Promise.all(inFrames)).some(Boolean);
    });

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

  // A template is checked and coloured, without being labelled as plain YAML.
  const showsLanguage = (name) => visible('[id="status.editor.mode"]', name).waitFor();
  const focusedSuggestion = (text) => visible(".suggest-widget .monaco-list-row.focused", text);
  await open("group.yaml.tmpl");
  await showsLanguage("YAML Template");
  const colourOf = (text) => visible(".view-line span span", text).getAttribute("class");
  await until("colours", async () => (await colourOf(/^minSize$/)) !== (await colourOf(/^if$/)));
  notEqual(await colourOf(/^minSize$/), await colourOf(/^2$/));

  // Our keys come before the file's words, and accepting one opens its values.
  await visible(".view-line", "minSize").click();
  await press("End", "Enter");
  await page.keyboard.type("ma");
  await focusedSuggestion(/^ma/).waitFor();
  equal(await page.locator(".suggest-widget .codicon-symbol-text").count(), 0);
  await screenshot("template");
  await page.keyboard.type("nager");
  await focusedSuggestion("manager").waitFor();
  await press("Enter");
  await focusedSuggestion("CloudGroup").waitFor();
  await screenshot("values");
  await press("Enter", "Control+s");

  await visible(".explorer-folders-view .monaco-list-row", "nginx.conf.j2").dblclick();
  await showsLanguage("Plain Text");

  // The picker leads to a config file that outranks it.
  await visible(".explorer-folders-view .monaco-list-row", "pinned").click();
  await open("pool.tftpl");
  await showsLanguage("YAML Template");
  await bringUp(".quick-input-widget", "kOps release", () => visible(".statusbar-item", "kOps 1.35").click());
  await visible(".quick-input-list .monaco-list-row", "kOps release").click();
  await visible(".notification-toast", "outranks").waitFor();
  await screenshot("outranked");
  await visible(".notification-toast .monaco-button", "Change It There").click();
  await visible(editorOf(".cluster-yaml.yaml")).waitFor();
  await visible(".explorer-folders-view .monaco-list-row", "pinned").click();

  // A whole cluster comes from completion, and its name is typed once.
  await visible(".explorer-folders-view .monaco-list-row", "new.yaml").dblclick();
  await visible(editorOf("new.yaml")).click();
  await bringUp(".suggest-widget", "Cluster API cluster on AWS", () => press("Control+Space"));
  await screenshot("starters");
  await page.keyboard.type("Hetzner");
  await focusedSuggestion(/on Hetzner(?!,)/).waitFor();
  await press("Enter");
  await page.keyboard.type("shop");
  await press("Escape", "Escape");
  const started = () => readFileSync(join(folder, "new.yaml"), "utf8");
  await until("the starter on disk", async () => {
    await press("Control+s");
    return started().includes("name: shop-workers");
  });
  match(started(), /kind: HetznerCluster\nmetadata:\n {2}name: shop\n/);
  await visible(".statusbar-item", "Cluster API").waitFor();
  equal(await page.locator(`${editorOf("new.yaml")} :is(.squiggly-error, .squiggly-warning)`).count(), 0);
  await screenshot("starter");

  await open("kops-edit-123456yaml");

  await open("old.yaml", "info");
  await bringUp(".action-widget", /Migrate this/, () => press("Control+."));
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

  // The rule's link opens its page, rendered.
  await visible(".monaco-hover a.code-link").click();
  await untilWebviewShows("h2, h1", /^kubernetes\//);
  await untilWebviewShows("pre", "spec");
  await screenshot("rule");
  await visible(".tab", "cluster.yaml").click();
  await runCommand("Close Editors in Other Groups");
  await goTo(DEAD_FIELD);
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
  await visible(".quick-input-list .label-name", /^1\.34$/).click();
  await visible(".statusbar-item", "kOps 1.34 · Kubernetes 1.32").waitFor();

  // What a new user reads: the tour with its pictures, the extension's page, and the settings.
  await runCommand("Cluster YAML: Take the Tour");
  await untilWebviewShows("h1", "A tour in pictures");
  await until("the tour's pictures", async () => {
    const areLoaded = (images) => images.length === 4 && images.every((image) => image.naturalWidth > 0);
    const inFrames = page.frames().map((frame) =>
      frame
        .locator(".markdown-body img")
        .evaluateAll(areLoaded)
        .catch(() => false),
    );
    return (await Promise.all(inFrames)).some(Boolean);
  });
  await screenshot("tour");

  await visible(".activitybar .codicon-extensions-view-icon").click();
  await visible(".extension-list-item", "Cluster YAML").click();
  await untilWebviewShows("h2", "Try it");
  await screenshot("page");

  await visible(".statusbar").click({ position: { x: 500, y: 10 } });
  await runCommand("Preferences: Open Settings (UI)");
  await visible(".settings-editor .suggest-input-container").click();
  await page.keyboard.type("clusterYaml.");
  await visible(".settings-editor .setting-item-contents", "kOps release").waitFor();
  await screenshot("settings");
});
