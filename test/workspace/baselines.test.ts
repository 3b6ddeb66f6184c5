import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { loadInputs } from "../../server/src/cli/inputs";
import { nodeHost } from "../../server/src/host/node-host";
import { counterpartOf } from "../../server/src/workspace/baseline/baseline";
import { loadBaselines } from "../../server/src/workspace/baseline/load-baselines";
import { View } from "../../server/src/workspace/index/view";
import { Workspace } from "../../server/src/workspace/workspace";
import { folderWith, git, repositoryWith, writeFiles } from "../support/built";
import { clusterIssuing } from "../support/issuer";
import { documents, instanceGroup } from "../support/manifests";

const [old, changed] = [clusterIssuing("old"), clusterIssuing("new")];
const nodes = instanceGroup("role: Node");

/** What rules see, with only `inputs` in view: where each object was, and what has vanished. */
async function compare(folder, inputs = ["."], host = nodeHost) {
  const onProblem = (problem) => expect.fail(problem.message);
  const workspace = new Workspace(host, [], onProblem);
  const roots = inputs.map((input) => join(folder, input));
  const paths = await loadInputs({ workspace, checker: undefined }, roots);
  await loadBaselines(workspace, { paths, roots, onProblem, withoutGit: () => undefined });
  const [now, before] = [workspace.view(), new View(workspace.baseline)];
  const label = (manifest) => manifest && `${relative(folder, manifest.path)} ${manifest.kind}`;
  const objectsOf = (index) => [...index.files.values()].flatMap(({ manifests }) => manifests);
  return {
    workspace,
    origins: Object.fromEntries(
      objectsOf(workspace.current).map((object) => [label(object), label(counterpartOf(object, now, before))]),
    ),
    vanished: objectsOf(workspace.baseline)
      .filter((object) => !counterpartOf(object, before, now))
      .map(label),
  };
}

describe("an object keeps its baseline", () => {
  test("when its file is renamed, even if only the new file is checked", async () => {
    const folder = repositoryWith({ "old/cluster.yaml": old });
    rmSync(join(folder, "old"), { recursive: true });
    writeFiles(folder, { "new/größe 1.yaml": changed });
    const { origins, vanished } = await compare(folder, ["new/größe 1.yaml"]);
    expect(origins).toEqual({ "new/größe 1.yaml Cluster": "old/cluster.yaml Cluster" });
    expect(vanished).toEqual([]);
  });

  test("when its file is split", async () => {
    const folder = repositoryWith({ "all.yaml": documents(old, nodes) });
    writeFiles(folder, { "all.yaml": old, "groups/nodes.yaml": nodes });
    expect(await compare(folder, ["groups"])).toMatchObject({
      origins: { "groups/nodes.yaml InstanceGroup": "all.yaml InstanceGroup" },
      vanished: [],
    });
  });

  test("when the folder above two clusters of one name is renamed", async () => {
    const folder = repositoryWith({ "envs/prod/cluster.yaml": old, "envs/staging/cluster.yaml": changed });
    renameSync(join(folder, "envs"), join(folder, "clusters"));
    expect((await compare(folder)).origins).toEqual({
      "clusters/prod/cluster.yaml Cluster": "envs/prod/cluster.yaml Cluster",
      "clusters/staging/cluster.yaml Cluster": "envs/staging/cluster.yaml Cluster",
    });
  });

  test("through a link to its folder or its file", async () => {
    const real = repositoryWith({ "prod/all.yaml": documents(old, nodes) });
    const folder = folderWith();
    symlinkSync(join(real, "prod"), join(folder, "link"));
    symlinkSync(join(real, "prod/all.yaml"), join(folder, "one.yaml"));
    expect((await compare(folder, ["one.yaml"])).origins["one.yaml Cluster"]).toBe("one.yaml Cluster");
    rmSync(join(real, "prod/all.yaml"));
    writeFiles(real, { "prod/cluster.yaml": changed });
    expect(await compare(folder, ["link"])).toMatchObject({
      origins: { "link/cluster.yaml Cluster": "link/all.yaml Cluster" },
      vanished: ["link/all.yaml InstanceGroup"],
    });
  });
});

describe("an object is new", () => {
  test("if it is a copy whose original is still in place", async () => {
    const folder = repositoryWith({ "prod/cluster.yaml": old });
    writeFiles(folder, { "prod/cluster.yaml": `# Edited\n${old}`, "staging/cluster.yaml": changed });
    for (const inputs of [["."], ["staging"]]) {
      expect((await compare(folder, inputs)).origins).toHaveProperty(["staging/cluster.yaml Cluster"], undefined);
    }
  });

  test("if it is a copy of an object that moved next door", async () => {
    const folder = repositoryWith({ "prod/a.yaml": old });
    rmSync(join(folder, "prod/a.yaml"));
    writeFiles(folder, { "prod/b.yaml": old, "staging/a.yaml": changed });
    expect((await compare(folder)).origins).toEqual({
      "prod/b.yaml Cluster": "prod/a.yaml Cluster",
      "staging/a.yaml Cluster": undefined,
    });
  });

  test("before the first commit", async () => {
    const folder = folderWith({ "cluster.yaml": old });
    git(folder, "init");
    expect((await compare(folder)).origins).toStrictEqual({ "cluster.yaml Cluster": undefined });
  });
});

describe("an object has vanished", () => {
  const start = () =>
    repositoryWith({ "prod/cluster.yaml": old, "prod/nodes.yaml": nodes, "staging/cluster.yaml": old });

  test.each([["."], ["prod"], ["prod/cluster.yaml"]])("if its file was deleted, seen from %s", async (input) => {
    const folder = start();
    rmSync(join(folder, "prod/nodes.yaml"));
    expect((await compare(folder, [input])).vanished).toEqual(["prod/nodes.yaml InstanceGroup"]);
    expect((await compare(folder, ["staging"])).vanished).toEqual([]);
  });

  test("if its file was emptied", async () => {
    const folder = start();
    writeFiles(folder, { "prod/nodes.yaml": "# Gone\n" });
    expect((await compare(folder)).vanished).toEqual(["prod/nodes.yaml InstanceGroup"]);
  });

  test("but not if it lies outside the checked paths, changed or not", async () => {
    const folder = start();
    expect((await compare(folder, ["prod/cluster.yaml"])).vanished).toEqual([]);
    writeFiles(folder, { "prod/nodes.yaml": `# Edited\n${nodes}` });
    expect((await compare(folder, ["prod/cluster.yaml"])).vanished).toEqual([]);
  });

  test.each(["untracked", "staged"])("but not if it moved to an %s file outside them", async (state) => {
    const folder = repositoryWith({ "prod/all.yaml": documents(nodes, old) });
    writeFiles(folder, { "prod/all.yaml": old, "groups/nodes.yaml": nodes });
    if (state === "staged") git(folder, "add", ".");
    expect(await compare(folder, ["prod"])).toMatchObject({
      origins: { "prod/all.yaml Cluster": "prod/all.yaml Cluster" },
      vanished: [],
    });
  });

  test("but not if the settings exclude it", async () => {
    const folder = start();
    rmSync(join(folder, "prod/nodes.yaml"));
    writeFiles(folder, { ".cluster-yaml.yaml": "exclude: [prod/nodes.yaml]" });
    expect((await compare(folder)).vanished).toEqual([]);
  });
});

test("line ends that git converts are no change", async () => {
  const folder = repositoryWith({ "cluster.yaml": old });
  rmSync(join(folder, "cluster.yaml"));
  git(folder, "-c", "core.autocrlf=true", "checkout", ".");
  const { workspace } = await compare(folder);
  const path = join(folder, "cluster.yaml");
  expect(workspace.file(path).text).toContain("\r\n");
  expect(workspace.baseline.files.get(path).text).toBe(workspace.file(path).text);
});

test("one process reads the baselines of all files", async () => {
  const folder = repositoryWith(Object.fromEntries(["a", "b", "c/d", "e\nf"].map((name) => [`${name}.yaml`, old])));
  const commands = [];
  const recording = (top, args, input) => commands.push(args[0]) && nodeHost.git(top, args, input);
  const { workspace } = await compare(folder, ["."], { ...nodeHost, git: recording });
  expect(commands).toEqual(["ls-files", "rev-parse", "config", "diff-index", "cat-file"]);
  expect(workspace.baseline.files.size).toBe(3);
});

test("an empty .git folder is no repository", async () => {
  const folder = repositoryWith({ "prod/cluster.yaml": old });
  mkdirSync(join(folder, "prod/.git"));
  expect((await compare(folder)).origins).toEqual({ "prod/cluster.yaml Cluster": "prod/cluster.yaml Cluster" });
});
