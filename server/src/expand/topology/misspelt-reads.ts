import { memoizeOn } from "../../base/memoize";
import { closest } from "../../base/similar";
import { didYouMean } from "../../base/wording";
import { table } from "../../catalog/data";
import type { Shape } from "../../catalog/shape";
import { definitionsOf } from "../../model/cluster-api/variables";
import { parseTemplate } from "../../syntax/templates/go/parse";
import { type Read, readsIn } from "../../syntax/templates/go/reads";
import type { Manifest } from "../../workspace/index/manifest";
import type { Problem } from "../expander";
import { type TracedScalar, type TracedText, textOf } from "../traced";
import { definesAllVariables } from "./variables";

/** Older releases have it, and no list of the webhook's names it. */
const IP_FAMILY = "builtin.cluster.network.ipFamily";

/** The shape of all that the templates of a class can read. */
const dataShapeOf = memoizeOn((clusterClass: Manifest): Shape => {
  const root: Shape = { type: "object", fields: {}, open: !definesAllVariables(clusterClass) };
  const field = (holder: Shape, key: string): Shape => ((holder.fields ??= {})[key] ??= { type: "object" });
  const { builtinVariables } = table<{ builtinVariables: string[] }>("cluster-api/patch-names");
  for (const name of [...builtinVariables, IP_FAMILY]) name.split(".").reduce(field, root);
  const variables = [...definitionsOf(clusterClass)].map(([name, { shape }]) => [name, shape ?? { type: "any" }]);
  return { ...root, fields: { ...Object.fromEntries(variables), ...root.fields } };
});

function problemOf({ keys }: Read, root: Shape, source: TracedText): Problem | undefined {
  let shape: Shape | undefined = root;
  for (const [index, key] of keys.entries()) {
    const fields: Shape["fields"] = shape?.fields;
    if (!fields || Object.hasOwn(fields, key.name)) {
      shape = fields ? fields[key.name] : shape?.items;
      continue;
    }
    const at = source.originAt(key);
    if (shape?.open || !at) return undefined;
    const lack = index === 0 ? "The class defines no such variable" : "The variable has no such field";
    const likely = closest(key.name, Object.keys(fields));
    return {
      rule: "expansion/undefined-variable",
      at,
      message: `${lack}, so this never has a value.${didYouMean(likely)}`,
      fix: likely === undefined ? undefined : { title: `Change to ${likely}`, at: at.origin, text: likely },
    };
  }
  return undefined;
}

/** Where a template reads what no Cluster of the class can set, in any of its branches. */
export const misspeltReadsOf = memoizeOn((clusterClass: Manifest) =>
  memoizeOn((field: TracedScalar): Problem[] => {
    const source = textOf(field);
    const template = parseTemplate(source.text);
    const reads = template.problems.length > 0 ? [] : readsIn(template).filter(({ isFromTop }) => isFromTop);
    return reads.flatMap((read) => problemOf(read, dataShapeOf(clusterClass), source) ?? []);
  }),
);
