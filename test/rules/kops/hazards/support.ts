import { expect } from "vitest";
import { stringify } from "yaml";
import { diagnose } from "../../../../server/src/features/diagnostics";
import { changesOf } from "../../../../server/src/features/fixes";
import { kopsHazardRules } from "../../../../server/src/rules/kops/hazards";
import { open } from "../../../support/fixture";
import { instanceGroup, kopsCluster } from "../../../support/manifests";

const SOUND = {
  cloudProvider: "aws",
  kubernetesVersion: "1.33.5",
  authorization: { rbac: {} },
  kubelet: { anonymousAuth: false },
  networking: { calico: {} },
  subnets: [{ name: "a", zone: "eu-west-1a", type: "Private", cidr: "172.20.32.0/19" }],
};

/** A cluster that no hazard rule minds, with these fields of its spec replaced. */
export const cluster = (spec = {}) => kopsCluster(stringify({ ...SOUND, ...spec }));

export const group = (spec = {}, name = "nodes") =>
  instanceGroup(stringify({ role: "Node", subnets: ["a"], ...spec }), name);

export const edited = (old, now) => `#- before cluster.yaml\n${old}#- cluster.yaml\n${now}`;

/** An edit to a cluster. The fields of `both` stand on either side. */
export const clusterEdit = (old, now, both = {}) => edited(cluster({ ...both, ...old }), cluster({ ...both, ...now }));

export const on = (kubernetesVersion) => ({ kubernetesVersion });

/** The findings of all hazard rules, each as "severity rule field". */
export function hazards(fixture, kops?) {
  const start = () => open(fixture, { rules: kopsHazardRules, kops }).analysis;
  const findingsIn = (analysis) =>
    [...analysis.workspace.current.files.values()].flatMap((file) => diagnose(analysis, file));
  const describe = ({ severity, rule, value }) => `${severity} ${rule.id.replace("kops/", "")} ${value.name}`;
  const findings = findingsIn(start());
  return {
    found: findings.map(describe),
    message: findings[0]?.message,
    titles: findings.flatMap(({ fixes }) => fixes.map(({ title }) => title)),
    /** Applies a fix, checks that its finding is gone, and gives the changed text. */
    fixed(title) {
      const analysis = start();
      const finding = findingsIn(analysis).find(({ fixes }) => fixes.some((fix) => fix.title === title));
      const changes = changesOf(analysis.workspace, finding.fixes.find((fix) => fix.title === title).edits);
      for (const { file, text } of changes) analysis.workspace.setText(file.path, text);
      expect(findingsIn(analysis).map(describe), `after "${title}"`).not.toContain(describe(finding));
      return changes.map(({ text }) => text).join("");
    },
  };
}

/** Demands just these findings, and that every fix of theirs can be applied and clears its finding. */
export function expectHazards(fixture, expected, kops?) {
  const result = hazards(fixture, kops);
  expect(result.found).toEqual([expected].flat());
  for (const title of result.titles) result.fixed(title);
  return result;
}
