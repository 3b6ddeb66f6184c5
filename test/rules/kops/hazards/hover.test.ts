import { expect, test } from "vitest";
import { stringify } from "yaml";
import { addressesOf } from "../../../../server/src/catalog/places";
import { kopsHazardRules } from "../../../../server/src/rules/kops/hazards";
import { hoverAt } from "../../../support/editing";

/** An object with nothing but one field, and the cursor on its key. */
function objectWith({ kind, pattern }) {
  const body = pattern
    .replace(/\w+$/, (key) => `$0${key}`)
    .split(".")
    .reduceRight((inner, step) => (step.endsWith("[]") ? { [step.slice(0, -2)]: [inner] } : { [step]: inner }), "x");
  return stringify({ apiVersion: "kops.k8s.io/v1alpha2", kind, ...body });
}

const watched = kopsHazardRules.flatMap(({ id, watches }) => watches?.kops.map((field) => [field, id]) ?? []);

test.each(watched)("the hover of %s warns of %s", (field, id) => {
  expect(hoverAt(objectWith(addressesOf("kops", field)[0]))).toContain(id);
});
