import { describe, expect, test } from "vitest";
import { checkRows } from "../../../server/src/rules/constraints/check-table";
import { check, checkSilent, findingsOf } from "../../support/check";
import { crd, GROUP } from "../../support/crds";
import { kopsCluster, object } from "../../support/manifests";

const ruleFor = (project, table) => ({
  id: "test/table",
  severity: "error",
  appliesTo: () => true,
  check: checkRows(project, () => table),
});

const ruleOf = (...rows) => ruleFor("kops", { rows });

test("the first row that refuses a value speaks, unless the release lacks it", () => {
  const rows = [
    { at: "ClusterSpec.podCIDR", format: "strict-cidr", since: "1.30" },
    { at: "ClusterSpec.podCIDR", format: "cidr", says: "is unreadable." },
  ];
  check(ruleOf(...rows), kopsCluster("podCIDR: x\n#! error: no bits set"), { kops: "1.30" });
  check(ruleOf(...rows), kopsCluster("podCIDR: x\n#! error: unreadable"), { kops: "1.29" });
});

test("a choice is not demanded where the user's CRD lacks one of its options", () => {
  const rule = (atLeastOne) => ruleFor("aws", { rows: [{ at: "AWSCluster.spec", atLeastOne }] });
  const old = `${object(`${GROUP}/v1alpha4`, "AWSCluster", "other: a")}#- crd.yaml\n${JSON.stringify(crd({ kind: "AWSCluster", version: "v1alpha4" }))}`;
  expect(findingsOf(old, { rules: [rule(["zone"])] })).toHaveLength(1);
  checkSilent(rule(["zone", "region"]), old);
});

test("takes a null list item for an empty string", () => {
  check(ruleOf({ at: "ClusterSpec.sshAccess[]", format: "cidr" }), kopsCluster("sshAccess:\n-\n#! error"));
});

test("requires a field of a parent that is there, and of the spec", () => {
  const rule = ruleOf({ at: ["ClusterSpec.iam.legacy", "ClusterSpec.channel"], required: true });
  check(rule, kopsCluster("channel: stable\niam: {}\n#! error: legacy"));
  check(rule, kopsCluster("project: a").replace("spec:", "spec:\n#! error: channel"));
});

test("checks a key whatever its value is", () => {
  const rule = ruleOf({ at: "ClusterSpec.cloudLabels.*", keyFormat: "ip" });
  check(rule, kopsCluster("cloudLabels:\n  team: {{ .team }}\n# ^^^^ error: must be an IP address"));
});

test("tells an empty string from none only when asked to", () => {
  const rule = ruleOf({ at: "ClusterSpec.channel", is: "", refused: true });
  check(rule, kopsCluster('channel: ""\n#! error'));
  checkSilent(rule, kopsCluster("project: a"));
  checkSilent(ruleOf({ at: "ClusterSpec.channel", refused: true }), kopsCluster('channel: ""'));
});

const AWS = "infrastructure.cluster.x-k8s.io/v1beta2";

/** The messages of one row for an object of the AWS provider. */
function messagesOf(row, spec, { kind = "AWSMachine", before = "", others = "", ...table } = {}) {
  const baseline = before && `#- before cluster.yaml\n${object(AWS, kind, before)}`;
  const rules = [ruleFor("aws", { ...table, rows: [row] })];
  const fixture = `${baseline}#- cluster.yaml\n${object(AWS, kind, spec)}${others}`;
  return findingsOf(fixture, { rules }).map(({ message }) => message);
}

const machine = (path, demands) => ({ at: `AWSMachine(Template).spec${path}`, ...demands });
const volumes = (...items) => `nonRootVolumes: [${items.map((item) => `{ ${item} }`).join(", ")}]`;

describe("a demand", () => {
  test.each([
    [
      machine(".instanceType", { pattern: "^m", expected: "an m type" }),
      "instanceType: t3",
      "instanceType: m5",
      "instanceType must be an m type.",
    ],
    [
      machine(".tenancy", { oneOf: ["host"], ignoreCase: true }),
      "tenancy: x",
      "tenancy: HOST",
      'tenancy must be host, not "x".',
    ],
    [
      machine(".sshKeyName", { minLength: 2 }),
      "sshKeyName: a",
      "sshKeyName: ab",
      "sshKeyName needs at least 2 characters.",
    ],
    [machine(".sshKeyName", { min: "10m" }), "sshKeyName: 90s", "sshKeyName: 1h", "sshKeyName must be at least 10m."],
    [
      machine(".sshKeyName", { max: "v1.9.0" }),
      "sshKeyName: v1.10.0",
      "sshKeyName: v1.8.0",
      "sshKeyName must be at most v1.9.0.",
    ],
    [
      machine(".networkInterfaces", { minItems: 1 }),
      "publicIP: true",
      "networkInterfaces: [a]",
      "networkInterfaces needs at least 1 item.",
    ],
    [
      machine(".networkInterfaces", { maxItems: 1 }),
      "networkInterfaces: [a, b]",
      "networkInterfaces: [a]",
      "networkInterfaces may have at most 1 item.",
    ],
    [
      machine(".subnet", { exactlyOne: ["id", "filters"] }),
      "subnet: {}",
      "subnet: { id: a }",
      "subnet needs id or filters.",
    ],
    [
      machine(".subnet", { atLeastOne: ["id", "filters"] }),
      "subnet: {}",
      "subnet: { id: '${ID}' }",
      "subnet needs id or filters.",
    ],
    [
      machine("", { atMostOne: ["publicIP", "tenancy"] }),
      "publicIP: true\ntenancy: host",
      "publicIP: false\ntenancy: host",
      "Only one of publicIP and tenancy may be set. Remove the other.",
    ],
    [
      machine(".rootVolume.iops", { atMost: "./size" }),
      "rootVolume: { iops: 9, size: 8 }",
      "rootVolume: { iops: 9 }",
      "iops must be at most size.",
    ],
    [
      machine(".rootVolume.iops", { above: "./size" }),
      "rootVolume: { iops: 8, size: 8 }",
      "rootVolume: { iops: 9, size: 8 }",
      "iops must be more than size.",
    ],
    [
      machine(".sshKeyName", { equals: "./networkInterfaces[]" }),
      "sshKeyName: a\nnetworkInterfaces: [b]",
      "sshKeyName: a\nnetworkInterfaces: [b, a]",
      "sshKeyName must match networkInterfaces[].",
    ],
    [
      machine(".sshKeyName", { inside: "./tenancy" }),
      "sshKeyName: 10.1.0.1\ntenancy: 10.0.0.0/16",
      "sshKeyName: 10.0.0.1\ntenancy: 10.0.0.0/16",
      "sshKeyName must lie inside tenancy.",
    ],
    [
      machine(".networkInterfaces[0]", { outside: "~/spec.networkInterfaces[]" }),
      "networkInterfaces: [10.0.0.0/8, 10.1.0.0/16]",
      "networkInterfaces: [10.0.0.0/8, 11.0.0.0/8]",
      "networkInterfaces[0] must not overlap spec.networkInterfaces[].",
    ],
    [
      machine(".nonRootVolumes[]", { unique: ["size", "type"] }),
      volumes("size: 8", "size: 8"),
      volumes("size: 8", "size: 8, type: gp3"),
      "nonRootVolumes[1] has the same size and type as nonRootVolumes[0]. Change or remove one of the two.",
    ],
    [
      machine('.additionalTags["a.io/b"]', { refused: true }),
      "additionalTags: { a.io/b: c }",
      "additionalTags: { a: c }",
      "a.io/b cannot be set. Remove it.",
    ],
  ])("%j", (row, bad, good, message) => {
    expect([messagesOf(row, bad), messagesOf(row, good)]).toEqual([[message], []]);
  });
});

describe("a condition", () => {
  test.each([
    [{ anyOf: [{ "./tenancy": "host" }, { "./publicIP": true }] }, "tenancy: ${T}\npublicIP: true", "tenancy: ${T}"],
    [{ not: { "./nonRootVolumes[].type": "gp3" } }, volumes("type: gp2"), volumes("type: gp2", "type: '${T}'")],
    [{ "./nonRootVolumes[].size": { min: 9 } }, volumes("size: 8", "size: 9"), volumes("size: 8", "type: gp3")],
    [{ "./tenancy": { not: { pattern: "^h" } } }, "publicIP: true", "tenancy: host"],
    [{ "../metadata.name": "main", "@": { maxLength: 1 }, "./tenancy": null }, "publicIP: true", "tenancy: host"],
  ])("%j", (when, holding, failing) => {
    const count = (spec) =>
      messagesOf(machine(".sshKeyName", { refused: true, when }), `sshKeyName: a\n${spec}`).length;
    expect([count(holding), count(failing)]).toEqual([1, 0]);
  });

  test("sees a table's defaults, and the CRD's where the parent is there", () => {
    const needing = (needs) => machine(".sshKeyName", { needs });
    const defaults = { "AWSMachine(Template).spec.tenancy": "host" };
    expect(messagesOf(needing({ "./tenancy": "host" }), "sshKeyName: a", { defaults })).toEqual([]);
    const tokens = needing({ "./instanceMetadataOptions.httpTokens": "optional" });
    expect(messagesOf(tokens, "sshKeyName: a\ninstanceMetadataOptions: {}")).toEqual([]);
    expect(messagesOf(tokens, "sshKeyName: a")).toHaveLength(1);
  });

  test("reads the object that refers to this one, and its cluster's infrastructure", () => {
    const refer = (kind) =>
      `infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: ${kind}, name: main }`;
    const others = [
      object("cluster.x-k8s.io/v1beta2", "Machine", `clusterName: main\n${refer("AWSMachine")}`),
      object("cluster.x-k8s.io/v1beta2", "Cluster", refer("AWSCluster")),
      object(AWS, "AWSCluster", "region: a"),
    ]
      .map((text) => `---\n${text}`)
      .join("");
    const row = machine(".tenancy", {
      refused: true,
      when: { "user:spec.clusterName": "main", "infrastructure:spec.region": "a" },
    });
    expect([messagesOf(row, "tenancy: host", { others }), messagesOf(row, "tenancy: host")]).toEqual([
      ["tenancy cannot be set. Remove it."],
      [],
    ]);
  });
});

test("a row serves a template too, opens with the outcome, and keeps to its API versions", () => {
  const row = machine(".tenancy", { needs: { "~/spec.publicIP": null } });
  const inTemplate = (table) =>
    messagesOf(row, "template: { spec: { tenancy: host, publicIP: true } }", { kind: "AWSMachineTemplate", ...table });
  expect(inTemplate({ outcome: "AWS refuses this" })).toEqual([
    "AWS refuses this: tenancy cannot go with spec.template.spec.publicIP. Remove one of the two.",
  ]);
  expect(inTemplate({ apiVersions: ["v1beta1"] })).toEqual([]);
  expect(messagesOf(machine(".noSuchField", { required: true }), "tenancy: host")).toEqual([]);
});

test("a vague key is named with the key above it", () => {
  const row = machine(".rootVolume.size", { min: 8 });
  expect(messagesOf(row, "rootVolume: { size: 1 }")).toEqual(["rootVolume.size must be at least 8."]);
});

test("so is a key of the user's own, and a needed field that lies deeper", () => {
  const tag = machine(".additionalTags.*", { maxLength: 1 });
  expect(messagesOf(tag, "additionalTags: { team: web }")).toEqual([expect.stringMatching(/^additionalTags\.team /)]);
  const tenancy = machine(".tenancy", { needs: { "./ami.id": { not: null } } });
  expect(messagesOf(tenancy, "tenancy: host")).toEqual(["tenancy needs ami.id to be set."]);
});

test("a value that is withheld is left out of the message", () => {
  const rule = ruleOf({ at: "ClusterSpec.hooks[].manifest", is: { pattern: "x" }, refused: true, says: "fails." });
  expect(findingsOf(kopsCluster("hooks: [{manifest: x}]"), { rules: [rule] })).toMatchObject([
    { message: "manifest fails." },
  ]);
});

describe("an update", () => {
  const defaults = { "AWSMachine.spec.tenancy": "default" };
  test.each([
    [machine(".tenancy", { update: "immutable" }), "publicIP: true", "tenancy: host", "tenancy: default"],
    [
      machine("", { update: "immutable", except: ["ami.id"] }),
      "tenancy: host\nami: { id: a }",
      "tenancy: dedicated",
      "tenancy: host\nami: { id: b }\ncloudInit: { insecureSkipSecretsManager: false }",
    ],
    [machine(".sshKeyName", { update: "set-once" }), "sshKeyName: a", "publicIP: true", "sshKeyName: '${KEY}'"],
    [machine(".ami", { update: "not-removed" }), "ami: { id: a }", "publicIP: true", "ami: { id: b }"],
    [machine(".ami", { update: "not-toggled" }), "publicIP: true", "ami: { id: a }", "publicIP: false"],
    [
      machine(".rootVolume.size", { update: "grow-only" }),
      "rootVolume: { size: 9 }",
      "rootVolume: { size: 8 }",
      "rootVolume: { size: 10 }",
    ],
    [
      machine(".networkInterfaces", { update: "grow-only" }),
      "networkInterfaces: [a]",
      "networkInterfaces: [b]",
      "networkInterfaces: [b, a]",
    ],
    [
      machine(".nonRootVolumes[].size", { update: "immutable", pairBy: "deviceName" }),
      volumes("deviceName: a, size: 8"),
      volumes("deviceName: a, size: 9"),
      volumes("deviceName: b, size: 9", "deviceName: a, size: 8"),
    ],
    [
      machine(".publicIP", { refused: true, is: false, when: { "old:@": true } }),
      "publicIP: true",
      "publicIP: false",
      "publicIP: true",
    ],
    [
      machine(".publicIP", { refused: true, when: { "./sshKeyName": { changed: true } } }),
      "sshKeyName: a",
      "sshKeyName: b\npublicIP: true",
      "sshKeyName: a\npublicIP: true",
    ],
  ])("%j", (row, before, bad, good) => {
    const count = (spec, baseline) => messagesOf(row, spec, { before: baseline, defaults }).length;
    expect([count(bad, before), count(good, before), count(bad, "")]).toEqual([1, 0, 0]);
  });

  test("may set a set-once field, and passes a check that is made on create", () => {
    const before = "publicIP: true";
    expect(messagesOf(machine(".sshKeyName", { update: "set-once" }), "sshKeyName: a", { before })).toEqual([]);
    const row = machine(".sshKeyName", { refused: true, on: "create" });
    expect([messagesOf(row, "sshKeyName: a", { before }).length, messagesOf(row, "sshKeyName: a").length]).toEqual([
      0, 1,
    ]);
  });
});
