import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { snippetAsText } from "../../server/src/features/completion/snippets";
import { folderWith, run } from "../support/built";
import { startEditor } from "../support/editor";

const SOUND = snippetAsText(readFileSync("schemas/starters/kops-cluster.snippet", "utf8")).replace("1.36.2", "1.32.4");
const BLOCKED = SOUND.replace("  kubelet:\n", '  kubelet:\n    featureGates:\n      APIListChunking: "true"\n');

test("prints a plan, and exits with 1 for a blocker", () => {
  const { status, stdout } = run(folderWith({ "cluster.yaml": BLOCKED }), ["upgrade", "--kubernetes", "1.34"]);
  expect(stdout).toMatch(
    /1\. Kubernetes 1\.33, with kOps 1\.33 or later: 1 blocker\n +cluster\.yaml:\d+:7: blocker: .*APIListChunking/,
  );
  expect(stdout).toContain("2. Kubernetes 1.34, with kOps 1.34 or later: no blockers");
  expect(status).toBe(1);
});

test("--fix clears what it safely can, and leaves the version alone", () => {
  const folder = folderWith({ "cluster.yaml": BLOCKED });
  expect(run(folder, ["upgrade", "--fix"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("fixed 1 file"),
  });
  expect(readFileSync(join(folder, "cluster.yaml"), "utf8")).toBe(SOUND);
});

test.each([
  [{ "cluster.yaml": SOUND }, ["--kubernetes", "1.35", "--kops", "1.34"], "needs kOps 1.35 or later"],
  [{ "other.yaml": "a: 1\n" }, [], "No cluster"],
])("exits with 2 where there can be no plan", (files, args, complaint) => {
  expect(run(folderWith(files), ["upgrade", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(complaint),
  });
});

test("over plain LSP the preview is a lens and a code action, whose command shows the list", async () => {
  const editor = await startEditor(folderWith());
  await editor.open("cluster.yaml", BLOCKED);
  const [lens] = await editor.at("textDocument/codeLens", "cluster.yaml", "");
  const actions = await editor.at("textDocument/codeAction", "cluster.yaml", "kubernetesVersion", {
    context: { diagnostics: [] },
  });
  expect(actions).toEqual([{ title: "Preview the upgrade to Kubernetes 1.33: 1 blocker", command: lens.command }]);
  await editor.connection.sendRequest("workspace/executeCommand", lens.command);
  const shown = editor.received.find(({ method }) => method === "window/showMessage");
  expect(shown.params.message).toMatch(/\ncluster\.yaml:\d+: Blocker: .*APIListChunking/);
});
