import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Repository } from "../../server/src/host/git";
import { nodeHost } from "../../server/src/host/node-host";
import { findingsFrom, folderWith, git, repositoryWith, run, writeFiles } from "../support/built";
import { clusterIssuing, ISSUER_CHANGE } from "../support/issuer";

test.each(["core.fsmonitor", "filter.mine.clean", "filter.mine.process"])("the program in %s is not run", (key) => {
  const folder = repositoryWith({ "cluster.yaml": clusterIssuing("old") });
  const [program, log] = [join(folder, ".git/program"), join(folder, ".git/ran")];
  writeFiles(folder, { ".git/program": `#!/bin/sh\ntouch "${log}"\nexit 1\n`, ".gitattributes": "* filter=mine\n" });
  chmodSync(program, 0o755);
  git(folder, "config", key, program);
  git(folder, "config", "filter.mine.required", "true");
  // Git reads a file, through its filter, when it is no older than the index.
  utimesSync(join(folder, ".git/index"), 1, 1);
  expect(run(folder, ["check"]).stderr).toBe("");
  expect(existsSync(log)).toBe(false);
  spawnSync("git", ["diff-index", "HEAD"], { cwd: folder });
  expect(existsSync(log)).toBe(true);
});

function partialClone(filter) {
  const origin = repositoryWith({ "prod/cluster.yaml": clusterIssuing("old") });
  git(origin, "config", "uploadpack.allowFilter", "true");
  git(origin, "switch", "-c", "topic");
  writeFiles(origin, { "prod/cluster.yaml": clusterIssuing("new") });
  git(origin, "commit", "-am", "Change");
  const folder = folderWith();
  git(folder, "clone", `--filter=${filter}`, pathToFileURL(origin).href, ".");
  return folder;
}

test.each(["blob:none", "tree:0"])("a clone with --filter=%s fetches nothing, and says what to run", (filter) => {
  const folder = partialClone(filter);
  const objects = git(folder, "count-objects", "-v");
  const { status, stderr } = run(folder, ["check", "--baseline", "origin/main"]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^[^\n\uFFFD]*partial clone[^\n\uFFFD]*\n$/)]);
  expect(git(folder, "count-objects", "-v")).toBe(objects);
  git(folder, .../"git (.*?)"/.exec(stderr)[1].split(" "));
  writeFiles(folder, { "other/new.yaml": clusterIssuing("new").replaceAll("prod.", "test.") });
  expect(findingsFrom(folder, "--baseline", "origin/main").map(({ rule }) => rule)).toContain(ISSUER_CHANGE);
});

test("a file that was never fetched is not taken for a new one, where git only calls it missing", async () => {
  const folder = partialClone("blob:none");
  const missing = { status: 0, output: Buffer.from("name missing\n"), errors: "" };
  const runGit = async (at, args) => (args[0] === "cat-file" ? missing : nodeHost.git(at, args));
  const reading = new Repository(runGit, folder).textsAt("origin/main", [join(folder, "prod/cluster.yaml")]);
  await expect(reading).rejects.toThrow("partial clone");
});
