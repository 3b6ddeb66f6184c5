import { defaultOf, defineFileRule, type Fix, type Report, splice, unsafeFix } from "../api";
import { CLUSTERCTL_VARIABLES, sourceOf, type Use, usesIn } from "./clusterctl";

type Surprise = Pick<Report, "message" | "fixes">;

/** Templates name their variables in capitals, so a small one that the document's script sets is the shell's. */
function isShellVariable({ name, document }: Use): boolean {
  if (!/^[a-z]\w*$/.test(name)) return false;
  return new RegExp(String.raw`(?:^|[\s;"'])(?:${name}=(?!["']?\$\{${name}\b)|for ${name} in )`).test(document.text);
}

function surpriseIn(use: Use, isFirst: boolean): Surprise | undefined {
  const { name, operation, document, start } = use;
  const write = (text: string, at: Use = use): Fix[] => [unsafeFix(`Write ${text}`, splice(at, text))];
  if (document.text[start - 1] === "\\" && document.text[start - 2] !== "\\") {
    const message = `A backslash does not stop clusterctl from substituting ${name}. Double the dollar sign instead.`;
    return { message, fixes: write(`$${sourceOf(use)}`, { ...use, start: start - 1 }) };
  }
  if (isShellVariable(use)) {
    const message = `clusterctl substitutes ${name} before the script that sets it can run. Double the dollar sign.`;
    return { message, fixes: write(`$${sourceOf(use)}`) };
  }
  if (/^:[+?]/.test(operation)) {
    return {
      message: `Unlike a shell, clusterctl takes what follows "${operation.slice(0, 2)}" as the default of ${name}. Write :- for a default, or nothing to require it.`,
    };
  }
  if (isFirst && defaultOf(use) === "") {
    const message = `clusterctl still requires ${name}, since its default is empty. Write "" as the default.`;
    return { message, fixes: write(`\${${name}:=""}`) };
  }
  return undefined;
}

export const misleadingSubstitution = defineFileRule({
  id: "template/misleading-substitution",
  severity: "warning",
  summary: "clusterctl accepts this `${...}`, but does not treat it as a shell would.",
  why: "A backslash escapes nothing, a script's own variables are substituted too, `:+` and `:?` give a default as `:-` does, and an empty default leaves the variable required.",
  link: CLUSTERCTL_VARIABLES,
  example: {
    verbatim: true,
    bad: "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata:\n  name: ${CLUSTER_NAME}-workers\nspec:\n  replicas: ${WORKERS:?required}\n",
    good: "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata:\n  name: ${CLUSTER_NAME}-workers\nspec:\n  replicas: ${WORKERS}\n",
  },

  checkFile(file, { report }) {
    const seen = new Set<string>();
    for (const use of usesIn(file).filter(({ isRefused }) => !isRefused)) {
      const surprise = surpriseIn(use, !seen.has(use.name));
      seen.add(use.name);
      if (surprise) report({ at: use, ...surprise });
    }
  },
});
