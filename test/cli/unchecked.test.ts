import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import manifest from "../../package.json";
import { MANIFEST_ENDINGS } from "../../server/src/workspace/index/file-names";
import { BIN, findingsFrom, folderWith, git, repositoryWith, run, writeFiles } from "../support/built";
import { clusterIssuing, ISSUER_CHANGE } from "../support/issuer";
import { instanceGroup, object } from "../support/manifests";

const sound = instanceGroup("role: Node");
const faulty = instanceGroup("role: Node\nminSize: many");
const faultyFiles = (folder, ...args) =>
  [...new Set(findingsFrom(folder, ...args).map(({ file }) => file))].sort((a, b) => (a < b ? -1 : 1));
const summaryFrom = (folder, ...args) => JSON.parse(run(folder, ["check", "--format", "json", ...args]).stdout).summary;

describe("nothing to check", () => {
  test.each([
    ["an empty folder", {}, []],
    ["other people's YAML", { "a.yaml": object("v1", "Service", "type: ClusterIP") }, ["a.yaml"]],
    ["a neighbour alone", { "a.yaml": "apiVersion: storage.k8s.io/v1\nkind: StorageClass\n" }, []],
    ["an excluded file", { "a.yaml": sound, ".cluster-yaml.yaml": "exclude: [a.yaml]" }, ["a.yaml"]],
    ["an empty file beside a sound one", { "a.yaml": sound, "b.yaml": "\n" }, ["a.yaml", "b.yaml"]],
  ])("%s fails unless allowed", (_what, files, args) => {
    const folder = folderWith(files);
    const { status, stderr } = run(folder, ["check", ...args]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(join(folder, args.at(-1) ?? ""))]);
    expect(run(folder, ["check", "--allow-empty", ...args])).toMatchObject({ status: 0, stderr: "" });
  });

  test.each(["old", "old/a.yaml"])("%s is said to be excluded", (path) => {
    const folder = folderWith({ "old/a.yaml": sound, ".cluster-yaml.yaml": "exclude: [old]" });
    const result = run(folder, ["check", path]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("the config excludes") });
  });

  test("a command that printed nothing fails beside a sound file", () => {
    const script = ["-c", '"$0" "$1" check a.yaml <(true)', process.execPath, BIN];
    const result = spawnSync("bash", script, { cwd: folderWith({ "a.yaml": sound }), encoding: "utf8" });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("Nothing to check in /dev/fd/") });
  });

  test("empty standard input fails, and the report does not say that all is well", () => {
    const { status, stdout, stderr } = run(folderWith(), ["check", "-"], { input: "" });
    expect([status, stderr]).toEqual([2, expect.stringContaining("standard input: it is empty")]);
    expect(stdout).toMatch(/^Nothing was checked\./);
  });

  test.each([
    ["", "it is empty"],
    ["Error: cluster not found\n", "it holds no kOps or Cluster API object"],
  ])("a baseline file of %j fails", (text, reason) => {
    const folder = folderWith({ "a.yaml": sound, "old.txt": text });
    const result = run(folder, ["check", "--baseline-file", "old.txt", "--allow-empty"]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(`old.txt: ${reason}`) });
  });
});

describe("a search finds", () => {
  test("each kind of name, and no backup", () => {
    const names = MANIFEST_ENDINGS.map((ending) => `${ending}/nodes.${ending}`);
    const textOf = (name) => (name.endsWith("json") ? JSON.stringify(parse(faulty)) : faulty);
    const folder = folderWith(Object.fromEntries([...names, "a.yaml.bak"].map((name) => [name, textOf(name)])));
    expect(faultyFiles(folder)).toEqual(names.sort());
  });

  test("no JSON that merely quotes a manifest", () => {
    const snippets = `{\n  // Snippets: mine\n  "body": ["apiVersion: kops.k8s.io/v1alpha2"]\n  "b": 1 }`;
    expect(summaryFrom(folderWith({ "a.yaml": sound, "snippets.json": snippets }))).toMatchObject({
      files: 1,
      errors: 0,
    });
  });

  test("what git tracks, and nothing that it ignores", () => {
    const folder = repositoryWith({ ".gitignore": "out/\n*.gen.yaml\n" });
    const names = [
      "out/kept.yaml",
      "out/left.yaml",
      "a.gen.yaml",
      "b.gen.yaml",
      "mine.yaml",
      "new.yaml",
      "inner/c.gen.yaml",
    ];
    writeFiles(folder, {
      ...Object.fromEntries(names.map((name) => [name, faulty])),
      ".git/info/exclude": "mine.yaml",
    });
    git(folder, "add", "-f", "out/kept.yaml", "a.gen.yaml");
    git(join(folder, "inner"), "init");
    expect(faultyFiles(folder)).toEqual(["a.gen.yaml", "inner/c.gen.yaml", "new.yaml", "out/kept.yaml"]);
    expect(summaryFrom(folder).skipped.ignored).toEqual(["b.gen.yaml", "mine.yaml", "out/left.yaml"]);
    expect(faultyFiles(folder, "out")).toEqual(["out/kept.yaml", "out/left.yaml"]);
  });
});

test("the VS Code client reaches the same names", () => {
  const glob = `**/*.{${MANIFEST_ENDINGS.filter((ending) => !/^(?:ya?ml|json)$/.test(ending)).join()}}`;
  expect(manifest.activationEvents).toEqual(
    expect.arrayContaining([`workspaceContains:${glob}`, "workspaceContains:**/*.{yaml,yml}"]),
  );
  expect(readFileSync("client/src/our-files.ts", "utf8")).toContain(glob);
});

test("a nested config keeps the baseline of the one above", () => {
  const folder = repositoryWith({
    ".cluster-yaml.yml": "baseline: main",
    "prod/.cluster-yaml.yaml": 'kopsVersion: "1.34"',
    "prod/cluster.yaml": clusterIssuing("old"),
  });
  git(folder, "switch", "-c", "topic");
  writeFiles(folder, { "prod/cluster.yaml": clusterIssuing("new") });
  git(folder, "commit", "-am", "Change");
  expect(findingsFrom(folder).map(({ rule }) => rule)).toContain(ISSUER_CHANGE);
});

test("two configs in one folder are refused", () => {
  const folder = folderWith({ "a.yaml": sound, ".cluster-yaml.yml": "", ".cluster-yaml.yaml": "" });
  expect(run(folder, ["check"])).toMatchObject({ status: 2, stderr: expect.stringContaining("has both") });
});

test("the summary says what was checked, against what, and what was not", () => {
  const config = 'kopsVersion: "1.34"\nkubernetesVersion: "1.33"\nexclude: [old]';
  const folder = repositoryWith({ "a.yaml": sound, "old/a.yaml": sound, ".cluster-yaml.yaml": config });
  const commit = git(folder, "rev-parse", "HEAD");
  expect(run(folder, ["check"]).stdout).toBe(
    `No findings in 1 file. Checked 1 object against HEAD (${commit.slice(0, 7)}), for kOps 1.34 on Kubernetes 1.33. Skipped 1 excluded path.\n`,
  );
  expect(summaryFrom(folder)).toMatchObject({
    objects: 1,
    baselines: [{ ref: "HEAD", commit }],
    releases: ["kOps 1.34"],
    kubernetes: ["1.33"],
    skipped: { excluded: ["old"], objectsWithoutKubernetesVersion: 0 },
  });
  expect(summaryFrom(folderWith({ "a.yaml": sound }))).toMatchObject({
    baselines: [],
    skipped: { objectsWithoutKubernetesVersion: 1 },
  });
});

test("the pre-commit hook runs for any commit, and shows what it prints", () => {
  const [hook] = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));
  expect(hook).toMatchObject({ always_run: true, verbose: true, pass_filenames: false });
  expect(run(folderWith(), hook.entry.split(" ").slice(1)).status).toBe(0);
});
