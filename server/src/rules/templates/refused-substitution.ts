import { abridged, defineFileRule, type Fix, type Report, splice, unsafeFix } from "../api";
import { CLUSTERCTL_VARIABLES, sourceOf, type Use, usesIn } from "./clusterctl";

function adviceFor(use: Use): Required<Pick<Report, "message" | "fixes">> {
  const { name, operation } = use;
  const source = sourceOf(use);
  const write = (text: string): Fix => unsafeFix(`Write ${abridged(text)}`, splice(use, text));
  if (!source.endsWith("}")) return { message: "It has no closing brace.", fixes: [] };
  const escape = write(`$${source}`);
  if (name && operation.startsWith("-")) {
    return { message: "A default needs :- or :=.", fixes: [write(`\${${name}:${operation}}`), escape] };
  }
  if (name && /^\/[^/]+$/.test(operation)) {
    return { message: "A replacement needs its second slash.", fixes: [write(`\${${name}${operation}/}`), escape] };
  }
  if (name && /^\$\{\s/.test(source) && /^:?[-=]/.test(operation)) {
    return { message: "Only a name alone may have spaces around it.", fixes: [write(`\${${name}${operation}}`)] };
  }
  return { message: "If it is meant for a shell or another tool, double the dollar sign.", fixes: [escape] };
}

export const refusedSubstitution = defineFileRule({
  id: "template/refused-substitution",
  severity: "error",
  summary: "clusterctl cannot parse this `${...}`.",
  why: "clusterctl substitutes variables in the raw text, comments and scripts included, and knows fewer forms than a shell. One that it does not know makes it refuse the whole template. `$$` stands for a dollar sign that it is to leave alone.",
  link: CLUSTERCTL_VARIABLES,
  example: {
    verbatim: true,
    bad: "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata:\n  name: ${CLUSTER_NAME}-workers\nspec:\n  replicas: ${WORKERS-3}\n",
    good: "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata:\n  name: ${CLUSTER_NAME}-workers\nspec:\n  replicas: ${WORKERS:-3}\n",
  },

  checkFile(file, { report }) {
    for (const use of usesIn(file).filter(({ isRefused }) => isRefused)) {
      const { message, fixes } = adviceFor(use);
      report({
        at: use,
        message: `clusterctl refuses the template because of ${abridged(sourceOf(use))}. ${message}`,
        fixes,
      });
    }
  },
});
