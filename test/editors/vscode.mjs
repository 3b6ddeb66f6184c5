import { doesNotMatch, equal, match, notEqual } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inVsCode } from "./code-server.mjs";
import { DEAD_FIELD, exampleRepository, until, write } from "./scene.mjs";
import { workbench } from "./workbench.mjs";

const VALUES = "size: 2\nrole: Node\n";
const folder = exampleRepository({
  "machines.yaml": `apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: api-workers
spec:
  template:
    spec:
      instanceType: t3.large
`,
  "pool.yaml": `apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: api-workers
spec:
  clusterName: api
  replicas: 2
  selector: {}
  template:
    spec:
      clusterName: api
      version: v1.34.3
      bootstrap:
        dataSecretName: api-workers
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: api-workers
`,
  "chart/Chart.yaml": "apiVersion: v2\nname: workers\nversion: 1.0.0\n",
  "chart/values.yaml": VALUES,
  "chart/templates/workers.yaml":
    "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: workers\nspec:\n  role: {{ .Values.role }}\n  minSize: {{ .Values.size }}\n  maxSize: 90\n",
});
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

write(
  join(folder, "kops-edit-123456yaml"),
  readFileSync(join(folder, "cluster.yaml"), "utf8").replaceAll("prod.example.com", "edit.example.com"),
);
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
  const {
    visible,
    screenshot,
    row,
    onDisk,
    press,
    editorOf,
    bringUp,
    openLens,
    openHover,
    untilWebviewShows,
    open,
    goTo,
    replace,
    save,
    quickFix,
    runCommand,
  } = workbench(page, folder);

  // With no file open, the extension starts and lists the findings of closed files.
  await row("cluster.yaml").waitFor();
  await runCommand("Focus on Problems View");
  await visible(".markers-panel .monaco-list-row", DEAD_FIELD).waitFor();
  await screenshot("problems");

  // An edit in one file breaks another that is closed.
  await row("machines.yaml").dblclick();
  await visible(editorOf("machines.yaml")).click();
  await replace("machines.yaml", "api-workers", "api-worker");
  await row("pool.yaml").locator(".monaco-decoration-badge, [aria-label*='problem']").first().waitFor();
  await screenshot("closed-file");
  await runCommand("Revert File");
  await press("Control+j");

  // A template that may not change is copied, and its pool follows and says what that replaces.
  await replace("machines.yaml", "t3.large", "m6i.lar");
  await bringUp(".suggest-widget .monaco-list-row.focused", /m6i\.large.*2 vCPUs/, () => press("Control+Space"));
  await press("Enter");
  await openHover(/refuses any update/);
  doesNotMatch(await visible(".monaco-hover").innerText(), /Immutable/);
  await quickFix("Copy to", "copy");
  await until("the copy on disk", async () => {
    await runCommand("File: Save All Files");
    return !onDisk("pool.yaml").endsWith("name: api-workers\n");
  });
  match(onDisk("machines.yaml"), /t3\.large[^]*m6i\.large/);
  await row("pool.yaml").dblclick();
  await visible(".codelens-decoration a", /^replaces.*2/).waitFor();

  // References and versions complete, and a misspelt kind is mended.
  await visible(editorOf("pool.yaml")).click();
  await replace("pool.yaml", "v1.34.3", "");
  await bringUp(".suggest-widget", /v1\.35\.0/, () => press("Control+Space"));
  await replace("pool.yaml", "infrastructure.cluster.x-k8s.io", "");
  await bringUp(".suggest-widget .monaco-list-row.focused", /^infrastructure\./, () => press("Control+Space"));
  await press("Enter");
  await replace("pool.yaml", "AWSMachineTemplate", "AWSMachineTemplat");
  await bringUp(".action-widget .monaco-list-row.focused", 'Use "AWSMachineTemplate"', () => press("Control+."));
  await replace("pool.yaml", "cluster.x-k8s.io/v1beta2", "");
  await bringUp(".suggest-widget .monaco-list-row.focused", "v1beta2", () => press("Control+Space"));
  await runCommand("Revert File");

  await runCommand("Close All Editor Groups");

  // The pictures for the manual are taken in a small window, so that their text stays readable.
  const wide = page.viewportSize();
  const [widen, narrow] = [wide, { width: 880, height: 520 }].map((size) => () => page.setViewportSize(size));

  // A chart's value is checked, fixed and previewed where it is written.
  const values = editorOf("values.yaml");
  await row("chart").click();
  await row("values.yaml").dblclick();
  await visible(`${values} .view-line`, "role").click();
  await press("End", "Backspace");
  await page.locator(`${values} .squiggly-error`).first().waitFor({ state: "attached" });
  await press("Control+b");
  await narrow();
  await openHover(/Ends up in/);
  await screenshot("value");
  await widen();
  await press("Control+b");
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
  await row("chart").click();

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

  await row("nginx.conf.j2").dblclick();
  await showsLanguage("Plain Text");

  // The picker leads to a config file that outranks it.
  await row("pinned").click();
  await open("pool.tftpl");
  await showsLanguage("YAML Template");
  await bringUp(".quick-input-widget", "kOps release", () => visible(".statusbar-item", "kOps 1.35").click());
  await visible(".quick-input-list .monaco-list-row", "kOps release").click();
  await visible(".notification-toast", "outranks").waitFor();
  await screenshot("outranked");
  await visible(".notification-toast .monaco-button", "Change It There").click();
  await visible(editorOf(".cluster-yaml.yaml")).waitFor();
  await row("pinned").click();

  // A whole cluster comes from completion, and its name is typed once.
  await row("new.yaml").dblclick();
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
  await runCommand("Close Other Editors in Group");
  await press("Control+b");
  await visible(".statusbar-item", "kOps 1.32 to 1.36 · Kubernetes 1.32").waitFor();

  await narrow();
  await openLens(/1\.33:\s\d\sblockers/, "APIListChunking");
  await screenshot("upgrade");

  await goTo("cluster.yaml", "control-plane-a");
  await press("F12");
  await visible('[id="status.editor.selection"]', "Ln 55,").waitFor();
  await screenshot("definition");

  await goTo("cluster.yaml", DEAD_FIELD);
  await openHover("Documentation");
  doesNotMatch(await visible(".monaco-hover").innerText(), /removed in[^]*removed in/i);
  await screenshot("hover");

  // The rule's link opens its page, rendered.
  await visible(".monaco-hover a.code-link").click();
  await untilWebviewShows("h2, h1", /^kubernetes\//);
  await untilWebviewShows("pre", "spec");
  await screenshot("rule");
  await visible(".tab", "cluster.yaml").click();
  await runCommand("Close Editors in Other Groups");
  await goTo("cluster.yaml", DEAD_FIELD);
  await quickFix(`Remove ${DEAD_FIELD}`, "fix");
  await save("cluster.yaml", (text) => !text.includes(DEAD_FIELD));

  await goTo("cluster.yaml", "featureGates");
  await press("Home", "Enter", "ArrowUp", "End");
  await page.keyboard.type("auditLogMaxA");
  await bringUp(".suggest-widget .monaco-list-row.focused", "auditLogMaxAge", () => press("Control+Space"));
  await screenshot("completion");
  await press("Enter");
  await page.keyboard.type("30");
  await save("cluster.yaml", (text) => text.includes("\n    auditLogMaxAge: 30\n"));

  await goTo("cluster.yaml", "serviceAccountIssuerDiscovery");
  await press("Shift+ArrowDown", "Control+/");
  await save("cluster.yaml", (text) => text.includes("\n    discoveryStore"));
  await page.locator(".squiggly-warning").first().waitFor({ state: "attached" });
  await goTo("cluster.yaml", "s3://example-oidc");
  await page.mouse.move(0, 0);
  await openHover(/token issuer changes.*Quick Fix/s);
  await screenshot("hazard");

  await goTo("cluster.yaml", "apiVersion");
  await press("Control+Home");
  await openLens(/^replaces/, "serviceAccountIssuerDiscovery");
  await screenshot("rollout");
  await widen();

  await bringUp(".quick-input-widget", "kOps release", () => visible(".statusbar-item", "Kubernetes 1.32").click());
  await visible(".quick-input-list .monaco-list-row", "kOps release").click();
  await visible(".quick-input-list .label-name", /^1\.34$/).click();
  await visible(".statusbar-item", "kOps 1.34 · Kubernetes 1.32").waitFor();

  // A fix keeps the comment on its line.
  await replace("cluster.yaml", "enabled: false", "enabled: false # by Helm");
  await goTo("cluster.yaml", "false");
  await quickFix("set managed to false", "managed");
  await save("cluster.yaml", (text) => text.includes("managed: false # by Helm"));

  // A group's label and the Kubernetes version complete, and each acknowledgement names its rule.
  await replace("cluster.yaml", "kops.k8s.io/cluster: prod.example.com", "");
  await bringUp(".suggest-widget", "kops.k8s.io/cluster", () => press("Control+Space"));
  await runCommand("Revert File");
  await replace("cluster.yaml", "1.32.9", "");
  await bringUp(".suggest-widget", "1.34.0", () => press("Control+Space"));
  await press("Escape");
  await page.keyboard.type("1.34.1");
  await bringUp(".action-widget", "Acknowledge this change (kops/version-skip)", () => press("Control+."));
  await screenshot("acknowledge");
  await runCommand("Revert File");

  // What a new user reads: the tour with its pictures, the extension's page, and the settings.
  await runCommand("Cluster YAML: Take the Tour");
  await untilWebviewShows("h1", "A tour in pictures");
  await until("the tour's pictures", async () => {
    const areLoaded = (images) => images.length === 6 && images.every((image) => image.naturalWidth > 0);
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
  await untilWebviewShows("h2", "Know what an edit will break");
  // This page keeps only pictures from the web, and shows any other as broken.
  doesNotMatch(readFileSync("client/README.md", "utf8"), /!\[|<img/);
  await page.setViewportSize({ width: wide.width, height: 1500 });
  await screenshot("page");
  await widen();

  await visible(".statusbar").click({ position: { x: 500, y: 10 } });
  await runCommand("Preferences: Open Settings (UI)");
  await visible(".settings-editor .suggest-input-container").click();
  await page.keyboard.type("clusterYaml.");
  await visible(".settings-editor .setting-item-contents", "kOps release").waitFor();
  await screenshot("settings");

  // A setting limits Problems to open files.
  await runCommand("Close All Editor Groups");
  const problems = (label) => visible(`[id="status.problems"][aria-label^="${label}"]`).waitFor();
  await problems("Errors");
  write(join(folder, ".vscode/settings.json"), '{ "clusterYaml.problems": "openFiles" }');
  await problems("No Problems");
});
