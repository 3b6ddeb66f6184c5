import { expect, test } from "vitest";
import { clusterAt } from "../../rules/kubernetes/support";
import { completionAt, hoverAt } from "../../support/editing";

test.each([
  ["kubeAPIServer", "authorizationRbacSuperUser", "1.10", "1.11"],
  ["kubelet", "registerSchedulable", "1.33", "1.34"],
  ["networking", "weave", "1.22", "1.23"],
  ["topology", "masters", "1.27", "1.28"],
])("%s.%s is offered on %s and not on %s", (block, field, alive, dead) => {
  const labels = (minor) => completionAt(clusterAt(minor, `${block}:\n  $0`), { kops: minor }).labels;
  expect(labels(alive)).toContain(field);
  expect(labels(dead)).not.toContain(field);
});

test("a field of which only one value is refused is still offered", () => {
  expect(completionAt(clusterAt("1.34", "iam:\n  $0")).labels).toContain("legacy");
});

test.each([
  ["kubelet:\n  max$0Pods: 5", "1.35", "Flag `--max-pods` of kubelet"],
  ["kubelet:\n  max$0Pods: 5", "1.36", "config file of kubelet as `maxPods`"],
  ["kubelet:\n  tls$0CertFile: a", "1.36", "does not pass it"],
  ["iam:\n  leg$0acy: false", "1.36", "Refused by kOps 1.19 and later, if it is `true`"],
  ["externalDns:\n  dis$0able: true", "1.36", "Superseded in kOps 1.23"],
])("hover of %s on kOps %s", (spec, kops, words) => {
  expect(hoverAt(clusterAt("1.34", spec), { kops })).toContain(words);
});
