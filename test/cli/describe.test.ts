import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { run } from "../support/built";
import { instanceGroup } from "../support/manifests";

const output = (...args) => run(".", args).stdout;

test("--version and --help", () => {
  expect(output("--version").trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
  expect(run(".", ["--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/check[^]*upgrade[^]*explain[^]*lsp/),
  });
});

test("the build's compiled code is taken at start-up", () => {
  const script =
    'process.argv = ["", "", "--version"]; console.log(require("./dist/cli.js").script.cachedDataRejected)';
  expect(execFileSync(process.execPath, ["-e", script], { encoding: "utf8" })).toMatch(/^false$/m);
});

test("explains a rule, and a field with or without list brackets", () => {
  expect(output("explain", "schema/unknown-key")).toContain("https://github.com/kubernetes/kops/issues/5588");
  expect(output("explain", "Cluster.spec.subnets.type")).toMatch(/type: string[^]*Utility/);
  expect(output("explain", "Cluster.spec.subnets[].type")).toBe(output("explain", "Cluster.spec.subnets.type"));
  expect(output("explain", "MachineDeployment.spec.replicas")).toMatch(/^cluster.x-k8s.io\/v1beta2 /);
});

test.each([
  [["explain", "schema/unknwon-key"], 'Did you mean "schema/unknown-key"?'],
  [["explain", "Cluster.spec.subnest"], 'Did you mean "subnets"?'],
  [["schema", "InstanceGrup"], 'Did you mean "InstanceGroup"?'],
  [["schema", "Cluster", "--api-version", "v9"], "cluster.x-k8s.io/v1beta2"],
])("%j names what was probably meant", (args, hint) => {
  expect(run(".", args)).toMatchObject({ status: 2, stderr: expect.stringContaining(hint) });
});

test("the JSON Schema of a kind takes a sound object and refuses faulty ones", () => {
  const validatorOf = (...args) => new Ajv({ strict: false }).compile(JSON.parse(output("schema", ...args)));
  const validate = validatorOf("InstanceGroup");
  const specs = ["role: Node\nmanager: Karpenter\nkubelet:", "role: Worker", "minSise: 1", "minSize: one"];
  expect(specs.map((spec) => validate(parse(instanceGroup(spec))))).toEqual([true, false, false, false]);
  expect(validatorOf("InstanceGroup", "--kops-version", "1.23")(parse(instanceGroup(specs[0])))).toBe(false);
});
