import { describe, expect, test } from "vitest";
import { diagnose } from "../../../server/src/features/diagnostics";
import { changesOf } from "../../../server/src/features/fixes";
import { defineRule, kops, membersOf, move, safeFix, set } from "../../../server/src/rules/api";
import { check } from "../../support/check";
import { fixedText } from "../../support/fixing";
import { open } from "../../support/fixture";
import { documents, instanceGroup, kopsCluster, object } from "../../support/manifests";

function fixOf(fixture, title, options) {
  const { analysis, file } = open(fixture, options);
  const fix = diagnose(analysis, file)
    .flatMap(({ fixes }) => fixes)
    .find((one) => one.title === title);
  const isApplied = (bulk) => fixedText(analysis, file, bulk) !== file.text;
  return { ...fix, byFix: isApplied({}), byUnsafe: isApplied({ unsafe: true }), analysis };
}

const DEAD = "keep-terminated-pod-volumes";
const REMOVE = `Remove ${DEAD}`;
const ARGUMENTS = `- { name: ${DEAD}, value: "true" }\n      - { name: v, value: "2" }`;

const config = (items = ARGUMENTS) =>
  object(
    "bootstrap.cluster.x-k8s.io/v1beta2",
    "KubeadmConfigTemplate",
    `template:\n spec:\n  joinConfiguration:\n    nodeRegistration:\n      kubeletExtraArgs:\n      ${items}`,
  );

const pool = (name, version) =>
  object(
    "cluster.x-k8s.io/v1beta2",
    "MachineDeployment",
    `clusterName: main
template:
  spec:
    clusterName: main
    version: ${version}
    infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: main }
    bootstrap:
      configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: main }`,
    `name: ${name}`,
  );

const sharedBy = (...versions) =>
  `#- config.yaml\n${config()}#- pools.yaml\n${documents(...versions.map((version, at) => pool(`p${at}`, version)))}`;

describe("a removed flag", () => {
  test("goes where every pool has lost it", () => {
    expect(fixOf(sharedBy("v1.31.1", "v1.32.1"), REMOVE)).toMatchObject({ safe: true, byFix: true });
  });

  test.each([
    ["v1.30.1", "this runs on 1.30"],
    ["${VERSION}", "is not known"],
  ])("stays where a pool on %s shares the template", (version, reason) => {
    const fix = fixOf(sharedBy("v1.31.1", version), REMOVE);
    expect(fix).toMatchObject({ safe: false, byFix: false, caveat: expect.stringContaining(reason) });
  });

  test("stays where only a flag names the version that has lost it", () => {
    expect(fixOf(sharedBy("v1.30.1"), REMOVE, { kubernetes: "1.31" })).toMatchObject({ safe: false, byFix: false });
  });

  test("stays where it is all that a template holds", () => {
    const text = documents(config(`- { name: ${DEAD}, value: "true" }`), pool("a", "v1.31.1"));
    const { analysis, edits, byUnsafe } = fixOf(text, REMOVE);
    expect([changesOf(analysis.workspace, edits), byUnsafe]).toEqual([undefined, false]);
  });
});

describe("text that others read", () => {
  const TITLE = "Remove authorizationRbacSuperUser";
  const cluster = (head = "", tail = "") =>
    kopsCluster(
      `kubernetesVersion: 1.32.1\nkubeAPIServer: ${head}\n  authorizationRbacSuperUser: a\n  logLevel: 2\n${tail}`,
    );

  test("is fixed under an anchor that no alias repeats", () => {
    expect(fixOf(cluster("&server"), TITLE)).toMatchObject({ safe: true, byFix: true });
  });

  test.each(["other: *server", "other: { <<: *server }"])("is not safe to fix beside %s", (alias) => {
    expect(fixOf(cluster("&server", alias), TITLE)).toMatchObject({ safe: false, byFix: false });
  });

  test("is never fixed in bulk where SOPS signs it", () => {
    const signed = `${cluster()}sops:\n  mac: ENC[AES256_GCM,data:abc=,type:str]\n`;
    expect(fixOf(signed, TITLE)).toMatchObject({ safe: false, byFix: false, byUnsafe: false });
  });
});

const ruleThat = (id, severity, check, more) =>
  defineRule({ id, severity, summary: "", why: "", link: "", appliesTo: kops("Cluster"), check, ...more });

const fixing = (editOf) =>
  ruleThat("test/fix", "warning", (cluster, { report }) => {
    const at = cluster.root.written("spec.channel");
    if (at.text?.startsWith("old")) report({ at, message: "", fixes: [safeFix("Fix", editOf(at))] });
  });

describe("a fix", () => {
  const renewing = fixing((at) => set(at, "new"));

  test("does not write over a placeholder", () => {
    const options = { rules: [renewing] };
    expect(fixOf(kopsCluster("channel: old"), "Fix", options).byFix).toBe(true);
    expect(fixOf(kopsCluster("channel: old-${STAGE}"), "Fix", options).byUnsafe).toBe(false);
  });

  test("does not move a placeholder without quotes into brackets", () => {
    const options = { rules: [fixing((at) => move(at, at.sibling("cloudLabels.b")))] };
    const isMoved = (value) => fixOf(kopsCluster(`channel: ${value}\ncloudLabels: { a: b }`), "Fix", options).byFix;
    expect(['"old-${STAGE}"', "old-${STAGE}"].map(isMoved)).toEqual([true, false]);
  });

  const objecting = (severity) =>
    ruleThat(
      "test/related",
      severity,
      (cluster, { report, workspace }) => {
        const groups =
          cluster.get("spec.channel").string === "new" ? membersOf(workspace, cluster, "InstanceGroup") : [];
        for (const group of groups) report({ at: group.get("spec.role"), message: "Not with this channel." });
      },
      { reportsOnRelated: true },
    );
  const files = (channel, mark = "") =>
    `#- a.yaml\n${kopsCluster(`channel: ${channel}`)}#- b.yaml\n${instanceGroup(`role: Node${mark}`)}`;

  test("may be met by a finding that a rule reports in another file", () => {
    check(objecting("error"), files("new", "\n#     ^^^^ error: Not with"));
  });

  test.each([
    ["error", { byFix: false, byUnsafe: false }],
    ["warning", { byFix: false, byUnsafe: true }],
    ["info", { byFix: true, byUnsafe: true }],
  ])("that brings an %s in another file", (severity, outcome) => {
    expect(fixOf(files("old"), "Fix", { rules: [renewing, objecting(severity)] })).toMatchObject(outcome);
  });
});
