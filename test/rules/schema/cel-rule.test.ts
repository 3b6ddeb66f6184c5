import { test } from "vitest";
import { stringify } from "yaml";
import { celRule } from "../../../server/src/rules/schema/cel-rule";
import { check, checkSilent } from "../../support/check";
import { acmeCluster, crd } from "../../support/crds";

const withRule = (rule, spec) => {
  const definition = stringify(crd()).replace(/rule: .*/, () => `rule: ${JSON.stringify(rule)}`);
  return `#- a.yaml\n${acmeCluster(spec)}#- crd.yaml\n${definition}`;
};

const marked = (fixture) => fixture.replace("spec:\n", "spec:\n#! error: size must stay below ten\n");

test("reports a broken rule in the CRD's own words", () => {
  check(celRule, marked(withRule("self.size < 10", "size: 10")));
});

test.each([
  ["a rule that holds", "self.size < 10", "size: 9"],
  ["a placeholder", "self.size < 10", "size: ${SIZE}"],
  ["a field that a webhook may fill in", "self.size < 10", "zone: a"],
  ["a null, which is dropped", "!has(self.size)", "size:"],
  ["a rule that does not parse", "self.size <", "size: 10"],
  ["a rule about edits, on a new object", "self.size > oldSelf.size", "size: 1"],
])("is silent on %s", (_, rule, spec) => checkSilent(celRule, withRule(rule, spec)));

test("runs a rule about edits only on an edit", () => {
  const [before, rule] = [`#- before a.yaml\n${acmeCluster("size: 5")}`, "self.size > oldSelf.size"];
  check(celRule, marked(withRule(rule, "size: 4")) + before);
  checkSilent(celRule, withRule(rule, "size: 5") + before);
});
