import { test } from "vitest";
import { ebsCsiDisabled } from "../../../../server/src/rules/kops/hazards/storage/ebs-csi-disabled";
import { check } from "../../../support/check";
import { kopsCluster } from "../../../support/manifests";

const cluster = (line) =>
  kopsCluster(`cloudProvider: aws\nkubernetesVersion: 1.32.0\ncloudConfig:\n  awsEBSCSIDriver:\n    ${line}`);

test("taking the driver over keeps the line's comment", () => {
  check(ebsCsiDisabled, cluster("enabled: false # from Helm\n#! error")).fix(
    "Install the driver yourself: set managed to false",
    cluster("managed: false # from Helm"),
  );
});
