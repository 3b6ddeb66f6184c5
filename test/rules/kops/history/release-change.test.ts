import { expect, test } from "vitest";
import { bundledSchema } from "../../../../server/src/catalog/kinds";
import { shapeAt } from "../../../../server/src/catalog/shape";
import { releaseChange, releaseChanges } from "../../../../server/src/rules/kops/history/release-change";
import { parsePath } from "../../../../server/src/syntax/path";
import { check, checkSilent } from "../../../support/check";
import { documents, instanceGroup } from "../../../support/manifests";
import { clusterAt } from "../../kubernetes/support";

const bump = (from, to, spec) => `${clusterAt(to, spec)}#- before cluster.yaml\n${clusterAt(from, spec)}`;

test("names a changed default while an edit crosses its version, and offers the old one", () => {
  const { fix } = check(releaseChange, bump("1.27", "1.28", "#! info: termination handler\ncloudProvider: aws"));
  const added = "nodeTerminationHandler:\n    enabled: false\n";
  expect(fix("Set spec.nodeTerminationHandler.enabled to false", (text) => `${text}  ${added}`).manual).toBe(true);
});

test("marks the field that a change is about", () => {
  const spec = "karpenter:\n  enabled: true\n  #! info: Uninstall\netcdClusters:\n  - version: 3.5.21";
  check(releaseChange, bump("1.33", "1.34", spec));
});

test.each([
  ["no edit", clusterAt("1.28", "cloudProvider: aws")],
  ["an edit past the version", bump("1.28", "1.29", "cloudProvider: aws")],
  ["another cloud", bump("1.27", "1.28", "cloudProvider: gce")],
  ["a stated choice", bump("1.27", "1.28", "cloudProvider: aws\nnodeTerminationHandler:\n  enabled: true")],
  ["a placeholder", bump("1.27", "1.28", "cloudProvider: aws\nnodeTerminationHandler: {{ .handler }}")],
])("silent for %s", (_, fixture) => checkSilent(releaseChange, fixture));

test("names a change to the groups once, on the version", () => {
  const groups = (marked) =>
    documents(
      marked,
      instanceGroup("image: flatcar/Flatcar-stable", "a"),
      instanceGroup("image: flatcar/Flatcar-beta", "b"),
    );
  const fixture = `${groups(clusterAt("1.26", "#! info: Flatcar"))}#- before cluster.yaml\n${groups(clusterAt("1.25", ""))}`;
  check(releaseChange, fixture);
});

test("a kOps that is pinned far ahead has brought its changes already", () => {
  checkSilent(releaseChange, bump("1.27", "1.28", "cloudProvider: aws"), { kops: "1.32" });
});

test("every change names fields that exist", () => {
  const isField = (kind, path) => shapeAt(bundledSchema("kops.k8s.io/v1alpha2", kind).shape, parsePath(path));
  const missing = releaseChanges().flatMap(({ at, when = {} }) =>
    [at.replace(/^\w+\./, ""), ...Object.keys(when)].filter((subject) => {
      const path = subject.replace("cluster:", "");
      return (
        subject !== "$cloud" &&
        !isField(at.startsWith("InstanceGroup") && path === subject ? "InstanceGroup" : "Cluster", path)
      );
    }),
  );
  expect(missing).toEqual([]);
});
