import { test } from "vitest";
import { apiVersion } from "../../../../server/src/rules/kops/history/api-version";
import { unknownKind } from "../../../../server/src/rules/schema/unknown-kind";
import { check } from "../../../support/check";

const group = (version, severity) =>
  `apiVersion: ${version}\n${severity ? `#! ${severity}\n` : ""}kind: InstanceGroup\n`;

test.each([
  ["kops/v1alpha1", "1.17", "info"],
  ["kops/v1alpha1", "1.18", "error: export"],
  ["kops/v1alpha2", "1.36", ""],
  ["kops.k8s.io/v1alpha2", "1.15", ""],
  ["kops.k8s.io/v1alpha2", undefined, ""],
  ["kops.k8s.io/v1alpha3", "1.25", ""],
  ["kops.k8s.io/v1alpha3", "1.28", "error"],
  ["kops.k8s.io/v1alpha3", "1.29", ""],
])("%s on kOps %s", (version, kops, severity) => {
  check([unknownKind, apiVersion], group(version, severity), { kops });
});

test("an old kOps gets the old spelling", () => {
  check(apiVersion, group("kops.k8s.io/v1alpha2", "error"), { kops: "1.14" }).fix(
    "Use kops/v1alpha2",
    group("kops/v1alpha2"),
  );
});
