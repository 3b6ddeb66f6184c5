import { expect, test } from "vitest";
import { parse } from "yaml";
import { documents } from "../../../support/manifests";
import { cluster, clusterEdit, expectHazards, on } from "./support";

const driver = (awsEBSCSIDriver) => ({ cloudConfig: { awsEBSCSIDriver } });
const off = driver({ enabled: false });
const OWN_DRIVER = "Install the driver yourself: set managed to false";

test.each([
  [off, undefined, "error ebs-csi-disabled enabled"],
  [driver({ enabled: false, managed: false }), undefined, "error ebs-csi-disabled enabled"],
  [{ ...off, ...on("1.24.1") }, "1.24", "error ebs-csi-disabled enabled"],
  [{ ...off, ...on("1.23.1"), cloudControllerManager: {} }, "1.23", "error ebs-csi-disabled enabled"],
  [{ ...on("1.21.1"), cloudControllerManager: {} }, "1.22", "error ebs-csi-disabled cloudControllerManager"],
  [{ ...off, ...on("1.23.1") }, "1.26", []],
  [{ ...driver({ version: "v1.14.1" }), ...on("1.26.1") }, "1.26", "warning ebs-csi-disabled awsEBSCSIDriver"],
  [{ ...driver({ version: "v1.14.1" }), ...on("1.26.1") }, "1.29", []],
  [{ ...driver({ managed: false }), ...on("1.26.1") }, "1.26", []],
  [driver({ managed: false }), undefined, []],
  [driver({ enabled: "{{ .on }}" }), undefined, []],
  [{ ...off, cloudProvider: "gce" }, undefined, []],
])("the EBS driver in %j on kOps %s", (spec, kops, expected) => {
  expectHazards(cluster(spec), expected, kops);
});

test.each([
  ["1.26", { enabled: true, managed: false }],
  ["1.29", { managed: false }],
])("hands the driver over in the way of kOps %s", (kops, wanted) => {
  const result = expectHazards(cluster({ ...off, ...on("1.26.1") }), "error ebs-csi-disabled enabled", kops);
  expect(result.message).toContain("because Kubernetes 1.24 and later need it");
  expect(parse(result.fixed(OWN_DRIVER)).spec.cloudConfig.awsEBSCSIDriver).toEqual(wanted);
});

const MARK = "storageclass.kubernetes.io/is-default-class";
const storageClass = ({ name = "fast", mark = "true", provisioner = "ebs.csi.aws.com", label = "" } = {}) =>
  `apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata:\n  name: ${name}\n${label}  annotations:\n    ${MARK}: "${mark}"\nprovisioner: ${provisioner}\n`;
const unmanaged = { cloudConfig: { manageStorageClasses: false } };
const other = cluster(unmanaged).replace("prod.", "dev.");
const files = (texts) =>
  Object.entries(texts)
    .map(([path, text]) => `#- ${path}\n${String(text)}`)
    .join("");
const label = "  labels:\n    kops.k8s.io/cluster: prod.example.com\n";

test.each([
  ["the same file", documents(cluster(), storageClass())],
  ["any file beside the only cluster", files({ "kops/c.yaml": cluster(), "addons/x/s.yaml": storageClass() })],
  ["its cluster's folder", files({ "prod/k/c.yaml": cluster(), "dev/c.yaml": other, "prod/a/s.yaml": storageClass() })],
  ["a label", files({ "prod/c.yaml": cluster(), "dev/c.yaml": other, "s.yaml": storageClass({ label }) })],
])("finds a second default through %s", (_name, fixture) => {
  const result = expectHazards(fixture, `warning default-storage-class ${MARK}`);
  expect(result.fixed('Set the annotation to "false"')).toContain(`${MARK}: "false"`);
  expect(result.fixed("Set manageStorageClasses to false")).toContain("manageStorageClasses: false");
});

test.each([
  ["unmanaged classes", documents(cluster(unmanaged), storageClass())],
  ["a class that is no default", documents(cluster(), storageClass({ mark: "false" }))],
  ["kOps's own class", documents(cluster(), storageClass({ name: "kops-csi-1-21" }))],
  ["another cloud's class", documents(cluster(), storageClass({ provisioner: "disk.csi.azure.com" }))],
  ["another cluster's folder", files({ "c.yaml": cluster(), "dev/k/c.yaml": other, "dev/a/s.yaml": storageClass() })],
  ["a shared folder", files({ "prod/c.yaml": cluster(), "e/dev/c.yaml": other, "a/s.yaml": storageClass() })],
  ["no cluster", storageClass()],
])("sees no second default with %s", (_name, fixture) => {
  expectHazards(fixture, []);
});

const locked = { kubelet: { anonymousAuth: false, authorizationMode: "Webhook" } };

test.each([
  [unmanaged, {}, "warning storage-class-change manageStorageClasses"],
  [on("1.16.9"), on("1.17.6"), "warning storage-class-change kubernetesVersion"],
  [on("1.21.9"), on("1.22.6"), "warning storage-class-change kubernetesVersion"],
  [{ ...on("1.21.9"), ...unmanaged }, { ...on("1.22.6"), ...unmanaged }, []],
  [on("1.22.9"), on("1.23.6"), []],
  [{}, { cloudConfig: { manageStorageClasses: true } }, []],
])("the default class from %j to %j", (old, now, expected) => {
  expectHazards(clusterEdit(old, now, locked), expected);
});
