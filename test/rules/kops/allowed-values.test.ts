import { test } from "vitest";
import { allowedValues } from "../../../server/src/rules/kops/allowed-values";
import { check, checkSilent } from "../../support/check";
import { documents, instanceGroup, kopsCluster } from "../../support/manifests";

test("offers the nearest value", () => {
  const text = kopsCluster(
    "subnets:\n- type: private\n#       ^^^^^^^ error: must be Public, Private, Utility or DualStack",
  );
  check(allowedValues, text).fix('Use "Private"', (file) => file.replace("private", "Private"));
});

test("follows the release", () => {
  check(allowedValues, kopsCluster("topology: { dns: { type: None } }\n#! error"), { kops: "1.25" });
  checkSilent(allowedValues, kopsCluster("topology: { dns: { type: None } }"), { kops: "1.26" });
});

test("checks a cloud's values only on that cloud", () => {
  check(allowedValues, documents(kopsCluster("cloudProvider: aws"), instanceGroup("rootVolumeType: pd-ssd\n#! error")));
  checkSilent(allowedValues, documents(kopsCluster("cloudProvider: gce"), instanceGroup("rootVolumeType: pd-ssd")));
  checkSilent(allowedValues, instanceGroup("rootVolumeType: pd-ssd"));
});

test("only warns where kOps does not check", () => {
  check(allowedValues, instanceGroup("manager: Spotinst\n#! warning\nkubelet: { logFormat: xml }\n#! warning"));
});

test.each([
  'updatePolicy: ""',
  'rootVolumeType: ""',
  'cpuCredits: ""',
  'instanceInterruptionBehavior: ""',
  'instanceMetadata: { httpTokens: "" }',
  'mixedInstancesPolicy: { spotAllocationStrategy: "" }',
])("refuses %s, which kOps does not take for unset", (line) => {
  const group = instanceGroup(`${line}\n#! error: not ""`);
  check(allowedValues, documents(kopsCluster("cloudProvider: aws"), group), { kops: "1.36" });
});

test("takes zero for a value, and an empty string for none", () => {
  const text = instanceGroup('spotDurationInMinutes: 0\n#! error: must be 60\ntenancy: ""');
  check(allowedValues, documents(kopsCluster("cloudProvider: aws"), text));
});
