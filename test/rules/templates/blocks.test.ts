import { describe, test } from "vitest";
import { misplacedInBranch } from "../../../server/src/rules/templates/misplaced-in-branch";
import { unbalancedBlock } from "../../../server/src/rules/templates/unbalanced-block";
import { check, checkSilent } from "../../support/check";

const cluster = (...lines) =>
  [
    "apiVersion: kops.k8s.io/v1alpha2",
    "kind: Cluster",
    "metadata:",
    "  name: a.example.com",
    "spec:",
    ...lines,
    "",
  ].join("\n");

describe("template/unbalanced-block", () => {
  test.each([
    ["%{ for c in cidrs ~}", "  channel: a", "%{ endif ~}", "#! error: does not belong to the for on line 6"],
    ["%{ for c in cidrs }", "  channel: a", "%{ else }", "#! error: Close that with endfor", "%{ endfor }"],
    ["{% if a %}", "#! error: Add its endif", "  channel: a"],
    ["{% for a in b %}", "{% if a %}", "  channel: a", "{% endfor %}", "#! error: the if on line 7", "{% endif %}"],
    ["{{- if .a }}", "#! error: never closed", "  channel: a"],
    ["  channel: {{ .a }}", "{{- end }}", "#! error: belongs to no block"],
  ])("finds %s", (...lines) => {
    check(unbalancedBlock, cluster(...lines));
  });

  test.each([
    ["{{ if .a }}", "  channel: a", "---", "kind: Other", "{{ end }}"],
    ["{{ if .a }}", "  channel: a", "# {{ end }}", "{{/* {{ if .b }} */}}"],
    ["{% if a %}", "{# {% if b %} #}", "{% raw %}{% for %}{% endraw %}", "{% elif b %}", "{% endif %}"],
    ["{% set a = 1 %}", "{% set b %}c{% endset %}", "{% for a in b %}", "{% else %}", "{% endfor %}"],
    ["%{ if a }", "  channel: '%%{ if b }'", "%{ endif }"],
    ["  fileAssets:", "  - content: |", "      {% if a %}"],
  ])("accepts %s, %s", (...lines) => {
    checkSilent(unbalancedBlock, cluster(...lines));
  });
});

describe("template/misplaced-in-branch", () => {
  test.each([
    ["{{ if .a }}", "{{ else }}", "{{ end }}"],
    ["{% if a %}", "{% else %}", "{% endif %}"],
    ["%{ if a ~}", "%{ else ~}", "%{ endif ~}"],
  ])("finds a key that is too deep after %s", (open, otherwise, end) => {
    const lines = ["  networking:", "    calico: {}", open, "  channel: a", otherwise, "    channel: b"];
    check(misplacedInBranch, cluster(...lines, "#   ^^^^^^^ warning: channel lands under spec.networking", end));
  });

  test("does not take the end of a choice within a value for the end of the block around it", () => {
    const manifest = "      manifest: {{ if .b }}b{{ else }}c{{ end }}";
    const hook = ["  iam:", "    legacy: false", "{{ if .a }}", "  hooks:", "    - name: a", manifest];
    checkSilent(misplacedInBranch, cluster(...hook, "      disabled: true", "{{ end }}"));
  });

  test("finds a key whose parent is left out with a branch", () => {
    const lines = ["  iam:", "    legacy: false", "{% if a %}", "  kubelet:", "{% endif %}", "    maxPods: 9"];
    check(misplacedInBranch, cluster(...lines, "#! warning: lands under spec.iam"));
  });

  test("leaves a key alone that has a condition of its own, or a right parent in each branch", () => {
    const own = [
      "  iam:",
      "    legacy: false",
      "{% if a %}",
      "  kubelet:",
      "{% endif %}",
      "{% if a %}",
      "    maxPods: 9",
    ];
    checkSilent(misplacedInBranch, cluster(...own, "{% endif %}"));
    const both = ["  iam:", "{{ if .a }}", "    legacy: false", "{{ else }}", "  channel: a", "{{ end }}"];
    checkSilent(misplacedInBranch, cluster(...both));
  });
});
