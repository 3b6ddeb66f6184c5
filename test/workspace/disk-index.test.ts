import { describe, expect, test } from "vitest";
import { runSliced, serialized } from "../../server/src/base/slices";
import { DiskIndex } from "../../server/src/workspace/index/disk-index";
import { Workspace } from "../../server/src/workspace/workspace";
import { instanceGroup } from "../support/manifests";
import { memoryHost } from "../support/memory-host";

const nodes = instanceGroup("role: Node");

function indexOf(names, roots = ["/repo"]) {
  const files = new Map(names.map((name) => [`/repo/${name}`, nodes]));
  const host = memoryHost(files);
  const reads = [];
  const readText = (path) => reads.push(path) && host.readText(path);
  const workspace = new Workspace({ ...host, readText }, [], (problem) => expect.fail(problem.message));
  const disk = new DiskIndex(workspace, () => false);
  disk.setRoots(roots);
  /** Finishes the pending work, and gives the files in the order in which they were indexed. */
  const settle = (urgent = []) => {
    Array.from(disk.work(() => urgent));
    return [...workspace.current.files.keys()].map((path) => path.slice("/repo/".length));
  };
  return { files, reads, workspace, disk, settle };
}

describe.each([
  ["a report", (disk, path) => disk.touch(path)],
  ["polling", (disk) => Array.from(disk.recheck(disk.folders))],
])("%s finds", (_how, notice) => {
  test.each([
    ["a new file in new folders", { "c/d/e.yaml": nodes }, ["a/b/x.yaml", "c/d/e.yaml", "top.yaml"]],
    ["a deleted folder", { "a/b/x.yaml": null }, ["top.yaml"]],
    ["a file that is no longer a manifest", { "top.yaml": "a: b" }, ["a/b/x.yaml"]],
    ["a new .gitignore", { "a/.gitignore": "x.yaml" }, ["top.yaml"]],
    ["a new exclusion", { ".cluster-yaml.yaml": "exclude: [a/b]" }, ["top.yaml"]],
    ["nothing in node_modules", { "node_modules/x.yaml": nodes }, ["a/b/x.yaml", "top.yaml"]],
  ])("%s", (_what, change, expected) => {
    const { files, disk, settle } = indexOf(["top.yaml", "a/b/x.yaml"]);
    settle();
    for (const [name, text] of Object.entries(change)) {
      if (text === null) files.delete(`/repo/${name}`);
      else files.set(`/repo/${name}`, text);
      notice(disk, `/repo/${name}`);
    }
    expect(settle().sort()).toEqual(expected);
  });

  test("a changed version file", () => {
    const { files, disk, settle, workspace } = indexOf(["a/x.yaml"]);
    settle();
    files.set("/repo/.kops-version", "1.33.0");
    notice(disk, "/repo/.kops-version");
    settle();
    expect(workspace.settings.forFile("/repo/a/x.yaml").kops.version).toBe("1.33.0");
  });
});

test("a deleted kustomization no longer makes a file a patch", () => {
  const { files, disk, settle, workspace } = indexOf(["a/x.yaml"]);
  files.set("/repo/a/kustomization.yaml", "patches: [{ path: x.yaml }]");
  settle();
  expect(workspace.file("/repo/a/x.yaml").manifests[0].partial).toBe(true);
  files.delete("/repo/a/kustomization.yaml");
  disk.touch("/repo/a/kustomization.yaml");
  settle();
  expect(workspace.file("/repo/a/x.yaml").manifests[0].partial).toBe(false);
});

test("a CRD that git ignores counts only where the settings name it", () => {
  const { files, disk, settle, workspace } = indexOf([]);
  const group = "infrastructure.cluster.x-k8s.io";
  const versions = [{ name: "v1", served: true, schema: { openAPIV3Schema: { type: "object" } } }];
  const spec = JSON.stringify({ group, names: { kind: "HomeCluster" }, versions });
  const hasSchemaAfter = (name, text?) => {
    if (text === undefined) files.delete(`/repo/${name}`);
    else files.set(`/repo/${name}`, text);
    disk.touch(`/repo/${name}`);
    settle();
    return workspace.file("/repo/home.yaml").manifests[0].schema !== undefined;
  };
  const crd = `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: ${spec}\n`;
  expect(hasSchemaAfter("home.yaml", `apiVersion: ${group}/v1\nkind: HomeCluster\n`)).toBe(false);
  expect(hasSchemaAfter("crds/home.yaml", crd)).toBe(true);
  expect(hasSchemaAfter(".gitignore", "crds")).toBe(false);
  expect(hasSchemaAfter(".cluster-yaml.yaml", "crds: [crds]")).toBe(true);
  expect(hasSchemaAfter("crds/home.yaml")).toBe(false);
});

test("reads no file again whose stamp is the same", () => {
  const { disk, settle, reads } = indexOf(["a/x.yaml"]);
  settle();
  reads.length = 0;
  disk.rescan();
  settle();
  expect(reads).toEqual([]);
});

test("goes to the open file's folder first", () => {
  expect(indexOf(["a/x.yaml", "z/deep/x.yaml"]).settle(["/repo/z/deep", "/repo/z"])).toEqual([
    "z/deep/x.yaml",
    "a/x.yaml",
  ]);
});

test("keeps a nested root's files for as long as either root holds them", () => {
  const { disk, settle } = indexOf(["top.yaml", "a/x.yaml"], ["/repo", "/repo/a"]);
  settle();
  disk.setRoots(["/repo"]);
  expect(settle().sort()).toEqual(["a/x.yaml", "top.yaml"]);
  disk.setRoots(["/repo/a"]);
  expect(settle()).toEqual(["a/x.yaml"]);
});

test("sliced work lets other work run before it ends", async () => {
  let hasRun = false;
  setImmediate(() => {
    hasRun = true;
  });
  await runSliced({ next: () => ({ done: hasRun, value: undefined }) });
  expect(hasRun).toBe(true);
});

test("calls during a serialized task share one more run", async () => {
  let runs = 0;
  const task = serialized(async () => {
    if (++runs === 1) for (const _ of [1, 2, 3]) void task();
  });
  await task();
  await task();
  expect(runs).toBe(2);
});
