import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diagnose } from "../../server/src/features/diagnostics";
import { ruleIds } from "../../server/src/rules";
import { parseConfig } from "../../server/src/workspace/settings/config";
import { casesOf } from "../conformance/cases";
import { findingsFrom, folderWith, run } from "../support/built";
import { open } from "../support/fixture";

// What users stored with release 0.1.0. Never edit that folder to make a test pass.
const RELEASED = join(__dirname, "0.1.0");
const linesOf = (name) => readFileSync(join(RELEASED, name), "utf8").trim().split("\n");

test("a config may still name every rule", () => {
  const ids = linesOf("rule-ids.txt");
  const config = parseConfig(`rules:\n${ids.map((id) => `  ${id}: off\n`).join("")}`, "config", ruleIds);
  expect(Object.keys(config.rules)).toEqual(ids);
});

describe("an acknowledgement still silences its change", () => {
  const cases = { incidents: casesOf("incidents"), "cluster-api": casesOf("cluster-api") };
  test.each(linesOf("acknowledgements.jsonl").map((row) => JSON.parse(row)))("$file", ({ file, kops, comments }) => {
    const [suite, name] = file.replace(/\.yaml$/, "").split("/");
    const { text, beforeText } = cases[suite].find((row) => row.name === name);
    const rules = comments.map((comment) => comment.split(" ")[3]);
    const changesIn = (current) => {
      const { analysis, file: opened } = open(current, { kops });
      analysis.workspace.setBaseline(opened.path, beforeText);
      return diagnose(analysis, opened)
        .filter(({ fingerprint }) => fingerprint)
        .map(({ rule }) => rule.id)
        .filter((id) => rules.includes(id));
    };
    expect(new Set(changesIn(text))).toEqual(new Set(rules));
    expect(changesIn(text.replaceAll(/^kind:/gm, `${comments.join("\n")}\nkind:`))).toEqual([]);
  });
});

describe("a stored workspace", () => {
  function stored() {
    const folder = folderWith();
    cpSync(join(RELEASED, "workspace"), folder, { recursive: true });
    return folder;
  }
  const rulesIn = (folder) => findingsFrom(folder).map(({ file, rule, severity }) => `${file} ${severity} ${rule}`);

  test("keeps its config and its pulled CRDs", () => {
    const folder = stored();
    expect(run(folder, ["check"])).toMatchObject({
      status: 1,
      stderr: "",
      stdout: expect.stringContaining("kOps 1.34"),
    });
    expect(rulesIn(folder)).toEqual([
      "cluster.yaml error schema/unknown-key",
      "machine.yaml error schema/invalid-value",
    ]);
    rmSync(join(folder, ".cluster-yaml"), { recursive: true });
    expect(rulesIn(folder)).not.toContain("machine.yaml error schema/invalid-value");
  });

  test("keeps its comments", () => {
    const folder = stored();
    const [path, before] = [join(folder, "cluster.yaml"), rulesIn(folder)];
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("# cluster-yaml:", "#"));
    expect(rulesIn(folder).filter((finding) => !before.includes(finding))).toEqual([
      "cluster.yaml error kubernetes/removed-gate",
      "cluster.yaml error kubernetes/removed-flag",
    ]);
  });
});
