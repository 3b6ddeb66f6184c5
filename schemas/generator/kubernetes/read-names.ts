import { addMinors, atLeast, type Minor } from "../../../server/src/base/minors";
import { type Checkout, STAGING } from "./checkout";
import { bracketsAfter } from "./go-text";

/** The main file comes last, since it may list a library's gate again and then decides. */
const GATE_FILES = [
  `${STAGING}/client-go/features/known_features.go`,
  `${STAGING}/{apiserver,apiextensions-apiserver,component-base,controller-manager}/**/kube_features.go`,
  "pkg/features/{versioned_,}kube_features.go",
];
const GATE_MAP =
  /= (?:map\[(?:featuregate\.)?Feature\](?:featuregate\.)?(?:FeatureSpec|VersionedSpecs)|FeatureList)\{|return map\[featuregate\.Feature\][\w.]+\{/g;

/** A name that cannot be read would pass for removed, so it stops the run. */
function known(checkout: Checkout, expression: string, file: string): string {
  const value = checkout.constantOf(expression, file);
  if (value === undefined) throw new Error(`${file}: cannot tell what ${expression} stands for.`);
  return value;
}

/** The words of a table's `stages` for a gate's entry, which is one spec or a list of them by version. */
function stageIn(entry: string, minor: Minor, resolve: (expression: string) => string): string | undefined {
  const holds = (spec: string, key: string, at: Minor): boolean =>
    atLeast(at, new RegExp(`\\b${key}: +[\\w.]+\\("([\\d.]+)"`).exec(spec)?.[1] ?? at);
  const spec = entry
    .match(/\{[^{}]*\bDefault:[^{}]*\}/g)
    // By default a component stays compatible with the minor before it.
    ?.findLast((spec) => holds(spec, "Version", minor) && holds(spec, "MinCompatibilityVersion", addMinors(minor, -1)));
  if (!spec) return undefined;
  const stage = /PreRelease: +(?:\w+\.)?(\w+)/.exec(spec)?.[1]?.toLowerCase() ?? "ga";
  const isSet = (key: string): boolean =>
    resolve(new RegExp(`\\b${key}: +([\\w.]+)`).exec(spec)?.[1] ?? "false") === "true";
  return `${stage} ${isSet("Default") ? "on" : "off"}${isSet("LockToDefault") ? " locked" : ""}`;
}

function gatesIn(checkout: Checkout, globs: string[], minor: Minor): Map<string, string> {
  const gates = new Map<string, string>();
  for (const file of globs.flatMap((glob) => checkout.files(glob))) {
    for (const entry of bracketsAfter(checkout.text(file), GATE_MAP).flatMap(({ items }) => items)) {
      const name = known(checkout, entry.slice(0, entry.indexOf(":")), file);
      const stage = stageIn(entry, minor, (expression) => known(checkout, expression, file));
      if (!stage) throw new Error(`${file}: ${name} has no stage in ${minor}. Is the checkout of that minor?`);
      gates.set(name, stage);
    }
  }
  return gates;
}

/** The components' gates, each with its stage. */
export const readGates = (checkout: Checkout, minor: Minor): Map<string, string> =>
  gatesIn(checkout, GATE_FILES, minor);

/** kubeadm takes either value for a gate that its source calls locked. */
export function readKubeadmGates(checkout: Checkout, minor: Minor): Map<string, string> {
  const gates = gatesIn(checkout, ["cmd/kubeadm/app/features/features.go"], minor);
  return new Map([...gates].map(([name, stage]) => [name, stage.replace(" locked", "")]));
}

export const readPlugins = (checkout: Checkout): string[] =>
  checkout.files("pkg/kubeapiserver/options/plugins.go").flatMap((file) =>
    bracketsAfter(checkout.text(file), /\bAllOrderedPlugins = \[\]string\{/g)
      .flatMap(({ items }) => items)
      .map((expression) => known(checkout, expression, file)),
  );
