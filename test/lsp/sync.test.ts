import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { folderWith, git, repositoryWith, writeFiles } from "../support/built";
import { startEditor } from "../support/editor";
import { instanceGroup, object } from "../support/manifests";

const WATCHING = { capabilities: { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } } };
const group = (name) => instanceGroup("role: Node", name);

/** The names of the indexed objects. */
async function namesIn({ connection }) {
  const symbols = await connection.sendRequest("workspace/symbol", { query: "" });
  return symbols.map(({ name }) => name.split(" ")[1]).sort((a, b) => a.localeCompare(b));
}

const expectEventually = (editor, names) => expect.poll(() => namesIn(editor), { timeout: 30_000 }).toEqual(names);

const report = (editor, type, ...names) =>
  editor.connection.sendNotification("workspace/didChangeWatchedFiles", {
    changes: names.map((name) => ({ uri: editor.uriOf(name), type })),
  });

test("a watcher's reports keep the index right", async () => {
  const folder = folderWith({ "prod/a.yaml": group("a") });
  const editor = await startEditor(folder, WATCHING);
  expect(await namesIn(editor)).toEqual(["a"]);
  expect(editor.received.map(({ method }) => method)).toContain("client/registerCapability");
  writeFiles(folder, { "new/deep/b.yaml": group("b") });
  rmSync(join(folder, "prod"), { recursive: true });
  await report(editor, 1, "new");
  await report(editor, 3, "prod");
  expect(await namesIn(editor)).toEqual(["b"]);
  writeFiles(folder, { ".gitignore": "new/" });
  await report(editor, 1, ".gitignore");
  expect(await namesIn(editor)).toEqual([]);
});

test("with no watcher, a change on disk refreshes the findings of an open file", async () => {
  const cluster = (name) => object("cluster.x-k8s.io/v1beta2", "Cluster", "paused: true", `name: ${name}`);
  const check = object("cluster.x-k8s.io/v1beta2", "MachineHealthCheck", "clusterName: staging");
  const folder = folderWith({ "cluster.yaml": cluster("stagign"), "check.yaml": check });
  const editor = await startEditor(folder);
  const warns = (diagnostics) => diagnostics.some(({ code }) => code === "cluster-api/unknown-reference");
  await editor.open("check.yaml", check);
  await editor.diagnostics("check.yaml", warns);
  writeFiles(folder, { ".cluster-yaml.yaml": "rules: { cluster-api/unknown-reference: off }" });
  await editor.diagnostics("check.yaml", (found) => !warns(found));
  rmSync(join(folder, ".cluster-yaml.yaml"));
  await editor.diagnostics("check.yaml", warns);
  renameSync(join(folder, "cluster.yaml"), join(folder, "cluster.bak"));
  expect(await editor.diagnostics("check.yaml", (found) => !warns(found))).not.toSatisfy(warns);
});

test("follows a branch switch", async () => {
  const folder = repositoryWith({ "a/a.yaml": group("a") });
  git(folder, "switch", "--orphan", "other");
  writeFiles(folder, { "b/b.yaml": group("b") });
  git(folder, "add", ".");
  git(folder, "commit", "--message", "Other");
  const editor = await startEditor(folder);
  expect(await namesIn(editor)).toEqual(["b"]);
  git(folder, "switch", "main");
  await expectEventually(editor, ["a"]);
});

test("a buffer outranks the disk until it is closed", async () => {
  const editor = await startEditor(folderWith({ "a.yaml": group("saved") }));
  await editor.open("a.yaml", group("typed"));
  await editor.open("never-saved.yaml", group("unsaved"));
  expect(await namesIn(editor)).toEqual(["typed", "unsaved"]);
  await editor.close("a.yaml");
  await editor.close("never-saved.yaml");
  expect(await namesIn(editor)).toEqual(["saved"]);
});

test("follows workspace folders as they are added and removed", async () => {
  const editor = await startEditor(folderWith({ "a/a.yaml": group("a"), "b/b.yaml": group("b") }), {
    hasRoot: false,
    capabilities: { workspace: { workspaceFolders: true } },
  });
  const change = (added, removed) => {
    const folders = (names) => names.map((name) => ({ name, uri: editor.uriOf(name) }));
    const event = { added: folders(added), removed: folders(removed) };
    return editor.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event });
  };
  await change(["a", "b"], []);
  expect(await namesIn(editor)).toEqual(["a", "b"]);
  await change([], ["a"]);
  expect(await namesIn(editor)).toEqual(["b"]);
});

describe("with no root", () => {
  const files = { "prod/a.yaml": group("a"), "prod/more/b.yaml": group("b"), "c.yaml": group("c") };

  async function namesAround(folder, name, options = { hasRoot: false }) {
    const editor = await startEditor(folder, options);
    await editor.open(name, files[name]);
    return namesIn(editor);
  }

  test("indexes the open file's repository, or else its folder", async () => {
    expect(await namesAround(repositoryWith(files), "prod/a.yaml")).toEqual(["a", "b", "c"]);
    expect(await namesAround(folderWith(files), "prod/a.yaml")).toEqual(["a", "b"]);
  });

  test.each(["HOME", "TMPDIR"])(
    "never crawls %s, even if it is a repository or given as the root",
    async (variable) => {
      const folder = repositoryWith(files);
      vi.stubEnv(variable, folder);
      onTestFinished(() => void vi.unstubAllEnvs());
      expect(await namesAround(folder, "c.yaml", { hasRoot: true })).toEqual(["c"]);
      expect(await namesAround(folder, "prod/a.yaml")).toEqual(["a", "b"]);
    },
  );
});

test("a long scan shows progress, and the open file is answered before it ends", async () => {
  const crowded = Array.from({ length: 100 }, (_, index) => group(`nodes-${index}`)).join("---\n");
  const files = Array.from({ length: 300 }, (_, index) => [`${index}/groups.yaml`, crowded]);
  const editor = await startEditor(folderWith(Object.fromEntries(files)), {
    capabilities: { window: { workDoneProgress: true } },
  });
  const stages = () => editor.progress.map(({ kind }) => kind);
  await editor.open("new.yaml", group("new"));
  await editor.diagnostics("new.yaml");
  expect(stages()).not.toContain("end");
  await expect.poll(stages, { timeout: 100_000 }).toContain("end");
  expect(stages()[0]).toBe("begin");
});
