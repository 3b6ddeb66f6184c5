import { expect, test } from "vitest";
import { table } from "../../../server/src/catalog/data";
import { bundledKinds, bundledSchema } from "../../../server/src/catalog/kinds";
import { addressesOf } from "../../../server/src/catalog/places";
import { shapeAt } from "../../../server/src/catalog/shape";
import { kubernetesRules } from "../../../server/src/rules/kubernetes";
import { parsePath } from "../../../server/src/syntax/path";
import { check, checkSilent, findingsOf, yaml } from "../../support/check";
import { documents, object } from "../../support/manifests";

const rules = kubernetesRules.filter(({ id }) => id !== "kubernetes/unknown-version");

test.each(Object.entries(table("kubernetes/component-places")))("the places of %s are in its schemas", (id, places) => {
  const exists = ({ kind, pattern }) =>
    bundledKinds()
      .filter((entry) => entry.project.id === id && entry.kind === kind)
      .some(({ apiVersion }) => shapeAt(bundledSchema(apiVersion, kind).shape, parsePath(pattern)));
  const addresses = Object.keys(places).flatMap((field) => addressesOf(id, field));
  expect(addresses.filter((address) => !exists(address))).toEqual([]);
});

const rke2 = (items) =>
  object(
    "controlplane.cluster.x-k8s.io/v1beta1",
    "RKE2ControlPlane",
    `version: v1.33.1+rke2r1\nserverConfig:\n  kubeAPIServer:\n    extraArgs:\n      - v=2\n${items.replaceAll(/^(?=.)/gm, "      ")}`,
  );

test.each([
  ["- --cloud-provider=external\n#   ^^^^^^^^^^^^^^ error", "Remove cloud-provider", ""],
  ["- feature-gates=CSIMigration=true,AllBeta=true\n#! error", "Remove CSIMigration", "- feature-gates=AllBeta=true"],
  ["- --service-account-api-audiences=a\n#! error", "Rename to api-audiences", "- --api-audiences=a"],
])("an argument written as text: %s", (before, title, after) => {
  check(rules, rke2(before)).fix(title, rke2(after));
});

const cluster = object("cluster.x-k8s.io/v1beta1", "Cluster", "topology:\n  class: main\n  version: v1.33.0");

const clusterClass = (end, rest, condition = "") =>
  object(
    "cluster.x-k8s.io/v1beta1",
    "ClusterClass",
    yaml`
      patches:
        - name: arguments
          ${condition}
          definitions:
            - jsonPatches:
                - op: add
                  path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs${end}
                  ${rest.replaceAll("\n", "\n            ")}
    `,
  );

test.each([
  ["/cloud-provider", "#! error: --cloud-provider\nvalue: external"],
  ["/-", "value: { name: cloud-provider, value: external }\n#! error: --cloud-provider"],
  ["", "value: { cloud-provider: external }\n#! error: --cloud-provider"],
  ["/feature-gates", "value: CSIMigration=true\n#! error: CSIMigration"],
])("a class's patch of extraArgs%s is judged by the clusters that use it", (end, rest) => {
  const { findings } = check(rules, documents(cluster, clusterClass(end, rest)));
  expect(findings[0].fixes[0].safe).toBe(false);
  expect(findingsOf(clusterClass(end, rest), { rules }).map(({ severity }) => severity)).not.toContain("error");
  checkSilent(rules, documents(cluster, clusterClass(end, rest, "enabledIf: '{{ .old }}'")));
});
