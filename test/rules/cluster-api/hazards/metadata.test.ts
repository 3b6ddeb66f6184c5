import { describe, expect, test } from "vitest";
import { completionAt, hoverAt } from "../../../support/editing";
import { changing, cluster, controlPlane, deployment, hazard, machine, replacing } from "./objects";

const annotated = (entry, kind = controlPlane) => kind("replicas: 1", { metadata: `annotations:\n  ${entry}` });
const SKIP_COREDNS = "controlplane.cluster.x-k8s.io/skip-coredns";

describe("a key that does nothing", () => {
  const { finds, silent } = hazard("ineffective-metadata-key");

  test.each(["controlplane.cluster.x-k8s.io/skip-cordns", "cluster.x-k8s.io/skip-coredns"])(
    "%s is a near miss",
    (key) => {
      finds(annotated(`${key}: a`), key, "warning: Did you mean").fix(
        `Use "${SKIP_COREDNS}"`,
        annotated(`${SKIP_COREDNS}: a`),
      );
    },
  );

  test("is a label where an annotation is read, or on the wrong object", () => {
    finds(annotated(`${SKIP_COREDNS}: a`).replace("annotations", "labels"), SKIP_COREDNS, "warning").fix(
      "Move it to annotations",
      annotated(`${SKIP_COREDNS}: a`),
    );
    finds(
      annotated("machine.cluster.x-k8s.io/exclude-node-draining: a", deployment),
      "exclude",
      "warning: read on Machine",
    );
  });

  test.each(["example.com/skip-coredns", "cluster.x-k8s.io/anything-else", "node.cluster.x-k8s.io/rack"])(
    "%s is left alone",
    (key) => {
      silent(annotated(`${key}: a`, machine));
    },
  );
});

test("values must mean what they seem to", () => {
  const { finds, silent } = hazard("metadata-value");
  finds(annotated(`${SKIP_COREDNS}: "false"`), "false", "warning: presence").fix(
    "Remove the annotation",
    replacing(/ {2}annotations:\n.*\n/, ""),
  );
  finds(
    annotated('cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "ten"', deployment),
    "ten",
    "warning: whole number",
  );
  finds(
    deployment('template: {metadata: {annotations: {cluster.x-k8s.io/remediate-machine: ""}}}'),
    "remediate",
    "warning: Every Machine",
  );
  silent(annotated(`${SKIP_COREDNS}: ""`));
  silent(annotated("cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: ${MAX}", deployment));
});

describe("an edit to what a controller relies on", () => {
  const { finds, silent } = hazard("controller-metadata-edited");
  const labelled = (label) => machine("clusterName: main", { metadata: `labels:\n  a: b\n  ${label}` });

  test("is found as a removal or a change, and reverted", () => {
    const before = labelled("cluster.x-k8s.io/set-name: one");
    finds(changing(before, ": one", ": two"), "two", 'warning: from "one"').fix(
      'Revert cluster.x-k8s.io/set-name to "one"',
      before,
    );
    finds(changing(before, "    cluster.x-k8s.io/set-name: one\n", ""), "labels", "warning: is removed");
  });

  test("is found in a topology's pool, unless replicas takes over", () => {
    const sized = 'metadata: {annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"}}';
    const before = cluster(`topology:\n  workers:\n    machineDeployments:\n    - name: a\n      ${sized}`);
    finds(changing(before, sized, "class: a"), "- name: a", "warning: autoscaling stops");
    silent(changing(before, sized, "replicas: 2"));
    silent(changing(before, '"1"', '"2"'));
  });

  test("is harmless where the webhook puts the label back", () => {
    silent(changing(labelled("cluster.x-k8s.io/cluster-name: main"), "cluster.x-k8s.io/cluster-name", "c"));
  });
});

test("completion offers the keys of the place, and hover explains them", () => {
  const { labels } = completionAt(annotated("$0"));
  expect(labels).toContain(SKIP_COREDNS);
  expect(labels).not.toContain("cluster.x-k8s.io/delete-machine");
  expect(completionAt(annotated("machineset.cluster.x-k8s.io/skip-preflight-checks: $0", deployment)).labels).toContain(
    "KubeadmVersionSkew",
  );
  expect(hoverAt(annotated(`$0${SKIP_COREDNS}: ""`))).toContain("Leaves CoreDNS alone");
});
