import { expect, test } from "vitest";
import { completionAt, hoverAt } from "../../support/editing";
import { classy, cursorOn, kopsIn, workers } from "./fixtures";

const kops = kopsIn("prod") + kopsIn("staging").replaceAll("utility", "other").replaceAll("bastions", "others");
const typing = (fixture, lead, old) => fixture.replace(lead + old, () => `${lead}$0`);

test.each([
  ["subnets", typing(kops, "  - ", "eu-west-1a # near the database"), ["eu-west-1a", "utility"]],
  ["subnets that are not yet listed", typing(kops, "[utility", "").replace("$0", ", $&"), ["eu-west-1a"]],
  ["instance groups", typing(kops, "instanceGroup: ", "control-a"), ["bastions", "control-a"]],
  ["clusters", typing(kops, "kops.k8s.io/cluster: ", "main.example.com"), ["main.example.com"]],
  ["templates", typing(workers, "  name: ", `"\${NAME}-md-0"`), [`\${NAME}-md-0`, "spare"]],
  ["classes", typing(classy, "class: ", "standard"), ["standard"]],
  ["worker classes", typing(classy, "md-0, class: ", "general"), ["general"]],
  ["variables", typing(classy, "- { name: ", "proxy"), ["proxy", "zones"]],
  ["variables in a patch", typing(classy, "variable: ", "proxy.url"), ["proxy", "zones"]],
])("offers the %s in scope", (_what, fixture, labels) => {
  expect(completionAt(fixture).labels).toEqual(labels);
});

test("sums up the target of a name", () => {
  expect(hoverAt(cursorOn(kops, "- eu-|west-1a #"))).toContain(
    "**subnet** `eu-west-1a`, in `cluster.yaml`\n\n- type: `Private`\n- zone: `eu-west-1a`\n- cidr: `10.0.0.0/20`",
  );
  expect(hoverAt(cursorOn(workers, '-md-|0"'))).toContain("- instanceType: `m6i.large`");
  expect(hoverAt(cursorOn(classy, "md-0, class: |general"))).toContain("`AWSMachineTemplate`");
});

test("sums up the variable under the cursor in a template, with the user's words as text", () => {
  expect(hoverAt(cursorOn(classy, "$.pro|xy.port"))).toContain("- description: `Where [to](x) go`");
  expect(hoverAt(cursorOn(classy, ".buil|tin.proxy"))).not.toContain("**variable**");
});
