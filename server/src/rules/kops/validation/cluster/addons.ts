import { defineRule, kops } from "../../../api";
import { checkTable } from "../../../constraints/check-table";

export const addons = defineRule({
  id: "kops/addons",
  severity: "error",
  summary: "An add-on lacks something that it needs, or clashes with another.",
  why: "Several add-ons get their certificates from cert-manager or their permissions from service accounts, and kOps does not switch those on by itself. A cert-manager that you install yourself counts: set enabled to true and managed to false.",
  link: "https://kops.sigs.k8s.io/addons/#cert-manager",
  example: { bad: "spec.addons: [{manifest: file:///a.yaml}]", good: "spec.addons[0].manifest: s3://addons/a.yaml" },
  appliesTo: kops("Cluster"),
  check: checkTable("kops/addons"),
});
