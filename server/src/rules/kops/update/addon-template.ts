import { type Context, defineRule, kops, type Manifest, type Value } from "../../api";
import { checkTable } from "../../constraints/check-table";
import { formatFault } from "../../constraints/value-checks";
import { formatNamed } from "../../constraints/vocabulary/formats";
import { STOPS } from "./support";

const AUTHENTICATOR_VARIABLE = /^\{\{(?:SessionName|SessionNameRaw|AccountID|AccessKeyID|EC2PrivateDNSName)\}\}/;

/** These fields hold the addon's own templates. Rows take those for placeholders, and so pass them over. */
function checkOwnTemplates(cluster: Manifest, { report }: Context): void {
  const judge = (at: Value, format: string, text: string | undefined): void => {
    const fault = at.isUnknown ? formatFault(at, formatNamed(format), text) : undefined;
    if (fault) report({ at, message: `${STOPS} ${fault.message}` });
  };
  for (const at of cluster.root.each("spec.authentication.aws.identityMappings[].username")) {
    const isQuoted = at.node?.kind === "scalar" && at.node.style !== "plain";
    if (isQuoted && AUTHENTICATOR_VARIABLE.test(at.text ?? "")) judge(at, "plain-scalar", at.text);
  }
  const handler = cluster.get("spec.nodeTerminationHandler");
  if (handler.get("enabled").or(true) && cluster.get("spec.karpenter.enabled").or(false) === false) {
    const at = handler.get("webhookTemplate");
    judge(at, "single-quoted", at.text?.replaceAll(/\{\{[^{}]*\}\}|\$\{[^{}]*\}|\{%[^%]*%\}/g, "_"));
  }
}

export const addonTemplate = defineRule({
  id: "kops/addon-template",
  severity: "error",
  summary: "kOps cannot render the manifest of one of its addons.",
  why: "kOps pastes these values into an addon's YAML as they are, in quotes or without, and stops if the result cannot be read. Some addons also read a block that validation does not ask for.",
  link: "https://kops.sigs.k8s.io/addons/#managed-addons",
  example: {
    bad: "spec.authentication.aws.identityMappings: [{username: '{{SessionName}}'}]",
    good: "spec.authentication.aws.identityMappings[0].username: 'user:{{SessionName}}'",
  },
  appliesTo: kops("Cluster", "InstanceGroup"),
  check: checkTable("kops/addon-template", checkOwnTemplates),
});
