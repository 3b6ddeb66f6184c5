import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, run } from "../support/built";
import { startEditor } from "../support/editor";
import { object } from "../support/manifests";

const before = object("cluster.x-k8s.io/v1beta1", "MachineDeployment", "replicas: 1\nrevisionHistoryLimit: 2");
const after = object("cluster.x-k8s.io/v1beta2", "MachineDeployment", "replicas: 1");

test("prints the files as one stream, with notes on standard error, and changes nothing", () => {
  const folder = folderWith({ "a.yaml": before.trimEnd(), "b.yaml": before });
  const { stdout, stderr, status } = run(folder, ["migrate"]);
  expect([stdout, status]).toEqual([`${after}---\n${after}`, 0]);
  expect(stderr).toContain("b.yaml:7: dropped: Dropped spec.revisionHistoryLimit");
  expect(readFileSync(join(folder, "b.yaml"), "utf8")).toBe(before);
});

test("--write changes the files once", () => {
  const folder = folderWith({ "a.yaml": before });
  expect(run(folder, ["migrate", "--write"])).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("Migrated 1 file."),
  });
  expect(readFileSync(join(folder, "a.yaml"), "utf8")).toBe(after);
  expect(run(folder, ["migrate", "--write"]).stderr).toBe("Migrated 0 files.\n");
});

test("works as a filter, whatever the input holds", () => {
  expect([before, "other: yaml\n"].map((input) => run(folderWith(), ["migrate", "-"], { input }).stdout)).toEqual([
    after,
    "other: yaml\n",
  ]);
});

test("a missing file is a failure", () => {
  expect(run(folderWith(), ["migrate", "gone.yaml"]).status).toBe(2);
});

test("an editor gets the same as a code action", async () => {
  const editor = await startEditor(folderWith());
  await editor.open("a.yaml", before);
  const [action] = await editor.at("textDocument/codeAction", "a.yaml", "replicas", {
    context: { diagnostics: [], only: ["refactor"] },
  });
  expect(editor.textAfter("a.yaml", action.edit)).toContain(after);
});
