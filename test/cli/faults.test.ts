import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, findingsFrom, folderWith, repositoryWith, run, writeFiles } from "../support/built";
import { acmeCluster, crd } from "../support/crds";
import { instanceGroup, kopsCluster, object } from "../support/manifests";

const FAULTY = instanceGroup("role: Nod");
const SMALL_HEAP = { env: { ...process.env, NODE_OPTIONS: "--max-old-space-size=512" } };

/** A sparse file of 3 GB, which could not be read whole. */
const swell = (path) => truncateSync(path, 3e9);

test.each([
  ["a huge manifest", swell, "it passes the limit of 10,000,000 bytes in a file"],
  ["a named pipe", (path) => execFileSync("sh", ["-c", 'rm "$0"; mkfifo "$0"', path]), "it is not a regular file"],
  [
    "a loop of links",
    (path) => execFileSync("ln", ["-sf", "a.yaml", "../a.yaml"], { cwd: `${path}.d` }),
    "form a loop",
  ],
  ...(process.getuid() === 0 ? [] : [["a forbidden file", (path) => chmodSync(path, 0), "permission denied"]]),
])("%s is exit 2, and the other files are checked", (_, spoil, reason) => {
  const folder = folderWith({ "a.yaml": kopsCluster(""), "a.yaml.d/empty": "", "b.yaml": FAULTY });
  spoil(join(folder, "a.yaml"));
  const { status, stderr, stdout } = run(folder, ["check", "a.yaml", "b.yaml"], SMALL_HEAP);
  expect([status, stderr, stdout]).toEqual([2, expect.stringContaining(reason), expect.stringContaining("b.yaml:")]);
});

test("files that are not ours are passed by, however huge or encoded, as are links to folders", () => {
  const other = "apiVersion: v1\nkind: ConfigMap\n# café\n";
  const folder = folderWith({ "huge.yaml": other, "latin.yaml": Buffer.from(other, "latin1") });
  swell(join(folder, "huge.yaml"));
  symlinkSync(".", join(folder, "again"));
  expect(run(folder, ["check", "--allow-empty"], SMALL_HEAP)).toMatchObject({ status: 0, stderr: "" });
});

test("a command's output can be given as a path", () => {
  const script = '"$@" check <(cat a.yaml)';
  const cwd = folderWith({ "a.yaml": FAULTY });
  const { stdout } = spawnSync("bash", ["-c", script, "bash", process.execPath, BIN], { cwd, encoding: "utf8" });
  expect(stdout).toContain('"Nod"');
});

test("a rule that throws is exit 2, is told once without its message, and the others still run", () => {
  const sabotage = 'require("node:crypto").createHash = () => { throw new Error("hunter2\\n at secret:1:2"); };';
  const issuer = (name) => kopsCluster(`kubeAPIServer:\n  serviceAccountIssuer: https://${name}.example.com`);
  const folder = repositoryWith({ "a.yaml": issuer("old"), "b.yaml": FAULTY, "sabotage.cjs": sabotage });
  writeFiles(folder, { "a.yaml": issuer("new") });
  const env = { ...process.env, NODE_OPTIONS: "--require ./sabotage.cjs" };
  const { status, stderr, stdout } = run(folder, ["check"], { env });
  expect([status, stdout]).toEqual([2, expect.stringContaining("b.yaml:")]);
  expect(stderr).toMatch(/^cluster-yaml: The rule \S+ failed .*\n$/);
  expect(stderr).not.toMatch(/hunter2|secret/);
});

const SLOW_PATTERN = "^(a+)+$";
const NEAR_MATCH = `${"a".repeat(200)}!`;
const SLOW_RULE = `${"self.all(x, ".repeat(8)}true${")".repeat(8)}`;
const SLOW_FIELDS = {
  zone: { type: "string", pattern: SLOW_PATTERN },
  name: { type: "string", "x-kubernetes-validations": [{ rule: `self.matches('${SLOW_PATTERN}')` }] },
  list: { type: "array", items: { type: "integer" }, "x-kubernetes-validations": [{ rule: SLOW_RULE }] },
};
const SLOW_VALUES = { zone: NEAR_MATCH, name: NEAR_MATCH, list: Array.from({ length: 100 }, (_, index) => index) };

function expectPatternsJudged(files) {
  const messages = findingsFrom(folderWith(files)).map(({ message }) => message);
  expect(
    messages.filter((message) => message.includes(SLOW_PATTERN) || message.includes("does not match the pattern")),
  ).toHaveLength(2);
  expect(messages.join()).not.toContain("self.all");
}

test("slow patterns and rules in a CRD end", () => {
  const definition = crd();
  definition.spec.versions[0].schema.openAPIV3Schema.properties.spec = { type: "object", properties: SLOW_FIELDS };
  expectPatternsJudged({ "crd.yaml": JSON.stringify(definition), "a.yaml": acmeCluster(JSON.stringify(SLOW_VALUES)) });
});

test("slow patterns and rules in a ClusterClass end", () => {
  const core = (kind, spec) => object("cluster.x-k8s.io/v1beta2", kind, JSON.stringify(spec));
  const variables = Object.entries(SLOW_FIELDS).map(([name, openAPIV3Schema]) => ({
    name,
    required: true,
    schema: { openAPIV3Schema },
  }));
  const values = Object.entries(SLOW_VALUES).map(([name, value]) => ({ name, value }));
  expectPatternsJudged({
    "class.yaml": core("ClusterClass", { variables }),
    "a.yaml": core("Cluster", {
      topology: { classRef: { name: "main" }, version: "v1.34.0", variables: values },
    }),
  });
});

test.each([[["check"]], [["upgrade"]], [["migrate", "--write"]]])(
  "%s prints no control character of a name",
  (args) => {
    const name = 'name: "x\\e[2J\\n::error::\\u202E"';
    const cluster = (type) =>
      object("kops.k8s.io/v1alpha2", "Cluster", `kubernetesVersion: 1.30.1\nkubelet: {maxPods: ${type}}`, name);
    const old = object("cluster.x-k8s.io/v1alpha4", "Cluster", "paused: true", name);
    const folder = repositoryWith({ "a\u001B[2J.yaml": cluster(10), "old.yaml": old });
    writeFiles(folder, { "a\u001B[2J.yaml": cluster(20) });
    const { stdout, stderr } = run(folder, args);
    expect(stdout + stderr).toContain("[2J");
    expect(stdout + stderr).not.toMatch(/(?!\n)\p{Cc}|\u202E|^::/mu);
  },
);

test("the compiled code of the build also serves a Node that is given a heap size, and that size holds", () => {
  const probe = `const { script } = require(${JSON.stringify(BIN)});
    console.error(script.cachedDataRejected, require("node:v8").getHeapStatistics().heap_size_limit < 800 * 2 ** 20);`;
  const cwd = folderWith({ "probe.cjs": probe });
  const { stderr } = spawnSync(process.execPath, ["probe.cjs", "check", "--allow-empty"], {
    ...SMALL_HEAP,
    cwd,
    encoding: "utf8",
  });
  expect(stderr).toBe("false true\n");
});
