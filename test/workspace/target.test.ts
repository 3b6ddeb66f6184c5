import { expect, test } from "vitest";
import { versionsAt } from "../../server/src/features/versions";
import { open } from "../support/fixture";
import { documents, instanceGroup, kopsCluster, object } from "../support/manifests";

function versionsOf(fixture, options) {
  const { analysis, file, offset } = open(fixture, options);
  return versionsAt(analysis, file, Math.max(offset, 0));
}

const cluster = kopsCluster("kubernetesVersion: 1.31.4");

test("with no release named, all that support the Kubernetes version count", () => {
  expect(versionsOf(cluster).summary).toBe("kOps 1.31 to 1.36 · Kubernetes 1.31");
  expect(versionsOf(object("cluster.x-k8s.io/v1beta1", "Cluster", "topology: { version: v1.34.0 }")).summary).toBe(
    "Cluster API 1.11 to 1.14 · Kubernetes 1.34",
  );
});

test("a release comes from the first source that names one", () => {
  const sources = [
    ["a comment in the file", "# cluster-yaml: kops=1.32\n"],
    [".cluster-yaml.yaml", "#- .cluster-yaml.yaml\nkopsVersion: 1.33\n"],
    ["mise.toml", '#- mise.toml\n[tools]\n"aqua:kubernetes/kops" = { version = "1.34" }\n'],
    [".tool-versions", "#- .tool-versions\nkubectl 1.30.0\nkops 1.35.1\n"],
    [".kops-version", "#- .kops-version\nv1.36.2\n"],
  ];
  const from = (index) =>
    `#- prod/cluster.yaml\n${cluster}${sources
      .slice(index)
      .map(([, text]) => text)
      .join("")}`;
  expect(sources.map((_, index) => versionsOf(from(index)).origins[0])).toEqual(
    sources.map(([origin], index) => `kOps 1.${32 + index}, from ${origin}.`),
  );
  expect(versionsOf(from(0), { kops: "1.31" }).origins[0]).toBe("kOps 1.31, from the test.");
});

test("a group takes its cluster's Kubernetes version, and the setting fills in where there is none", () => {
  const setting = "#- .cluster-yaml.yaml\nkubernetesVersion: 1.33\n";
  expect(versionsOf(`${documents(cluster, instanceGroup("role: $0Node"))}${setting}`).origins[1]).toBe(
    "Kubernetes 1.31, from the manifest.",
  );
  expect(versionsOf(`${instanceGroup("role: Node")}${setting}`).origins[1]).toBe(
    "Kubernetes 1.33, from .cluster-yaml.yaml.",
  );
});

test("a version newer than the data is treated as the newest known", () => {
  expect(versionsOf(kopsCluster("kubernetesVersion: 1.50.0")).summary).toBe("kOps 1.37 · Kubernetes 1.37");
});
