import { describe, expect, test } from "vitest";
import { documentOrder } from "../../../../server/src/rules/kops/validation/documents/document-order";
import { documentSeparator } from "../../../../server/src/rules/kops/validation/documents/document-separator";
import { foreignDocument } from "../../../../server/src/rules/kops/validation/documents/foreign-document";
import { check, checkSilent } from "../../../support/check";
import { documents, instanceGroup, kopsCluster } from "../../../support/manifests";

const cluster = kopsCluster("cloudProvider: aws");
const group = instanceGroup("role: Node");
const template = instanceGroup("role: {{ .role }}");
const configMap = "apiVersion: v1\nkind: ConfigMap\n";

describe("kops/document-separator", () => {
  test.each([
    ["--- # workers", "---\n# workers"],
    ["--- ", "---"],
  ])("recovers the document after %j", (line, mended) => {
    const fix = check(documentSeparator, `${cluster}${line}\n#! error: silently skips\n${group}`).fix(
      "Leave --- alone on its line",
      `${cluster}${mended}\n${group}`,
    );
    expect(fix.safe).toBe(false);
  });

  test.each([
    ["a comment above the first separator", `# prod\n---\n#! error: above\n${cluster}`, `# prod\n${cluster}`],
    ["a final separator", `${cluster}---\n#! error: below\n`, cluster],
    ["a blank line between two", `${cluster}---\n#! error\n\n---\n${group}`, `${cluster}\n---\n${group}`],
    ["three in a row", `${cluster}---\n---\n#! error\n---\n${group}`, `${cluster}---\n---\n${group}`],
  ])("removes the empty document of %s", (_, text, mended) => {
    expect(check(documentSeparator, text).fix("Remove the separator", mended).safe).toBe(true);
  });

  test.each([
    ["a separator on line 1", `---\n${cluster}`],
    ["a comment on the first separator", `# prod\n--- # cluster\n${cluster}`],
    ["two in a row", `${cluster}---\n---\n${group}`],
    ["a final one with no line break", `${cluster}---`],
    ["Windows line ends", documents(cluster, group).replaceAll("\n", "\r\n")],
    ["a Go template", `# nodes\n---\n${template}---\n`],
    ["a file for kubectl", `${configMap}--- # nodes\n${group}---\n`],
  ])("accepts %s", (_, text) => {
    checkSilent(documentSeparator, text);
  });

  test("only warns of a lost document in a template", () => {
    check(documentSeparator, `${cluster}--- # nodes\n#! warning\n${template}`);
  });
});

describe("kops/foreign-document", () => {
  test("gives a kOps object its apiVersion", () => {
    check(foreignDocument, documents(cluster, "kind: InstanceGroup\n#! error: no apiVersion\n")).fix(
      "Set apiVersion to kops.k8s.io/v1alpha2",
      (text) => `${text}apiVersion: kops.k8s.io/v1alpha2\n`,
    );
  });

  test("takes a scheduler configuration without a kubeconfig", () => {
    const scheduler = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n";
    checkSilent(foreignDocument, documents(cluster, scheduler));
    check(foreignDocument, documents(cluster, `${scheduler}clientConnection:\n  kubeconfig: /a\n#! error\n`), {
      kops: "1.36",
    });
  });

  test("mentions that replace refuses other kinds", () => {
    check(foreignDocument, documents(cluster, `${configMap}#! info: kops replace\n`));
    checkSilent(foreignDocument, documents(group, configMap));
  });
});

describe("kops/document-order", () => {
  test("wants a new Cluster first", () => {
    check(documentOrder, documents(group.replace("spec:", "#! error: before its Cluster\nspec:"), cluster));
    checkSilent(documentOrder, documents(cluster, group));
  });

  test("lets an existing Cluster come anywhere", () => {
    checkSilent(documentOrder, `${documents(group, cluster)}#- before cluster.yaml\n${cluster}`);
  });

  test("warns of a group that overwrites another, unless a template may choose one", () => {
    check(documentOrder, documents(group, group.replace("  labels", "#! warning: twice\n  labels")));
    checkSilent(documentOrder, documents(template, template));
  });
});
