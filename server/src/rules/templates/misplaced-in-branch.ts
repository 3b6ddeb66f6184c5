import {
  childShape,
  defineRule,
  formatPath,
  type Manifest,
  type Minor,
  outcomesThatMoveLines,
  own,
  type Path,
  type Shape,
  spanOf,
  type Value,
} from "../api";
import { hasSchema } from "../schema/problems";
import { walkSchema } from "../schema/walk";
import { reread } from "./reread";

/** Each costs a parse of the document. */
const MOST_OUTCOMES = 16;

function unknownKeysIn(manifest: Manifest | undefined, release: Minor): Map<number, Value> {
  const keys = new Map<number, Value>();
  if (!manifest?.schema) return keys;
  walkSchema(manifest.root, manifest.schema.shape, release, ({ kind, at }) => {
    if (kind === "unknown") keys.set(spanOf(at, { on: "key" }).start, at);
  });
  return keys;
}

/** The nearest mapping around a key that has such a field. */
function homeOf(root: Shape | undefined, path: Path): Path | undefined {
  const shapes = [root];
  for (const step of path.slice(0, -1)) shapes.push(childShape(shapes.at(-1), step));
  const depth = shapes.findLastIndex((shape) => own(shape?.fields ?? {}, String(path.at(-1))));
  return depth > 0 ? path.slice(0, depth) : undefined;
}

export const misplacedInBranch = defineRule({
  id: "template/misplaced-in-branch",
  severity: "warning",
  summary: "In one branch of a template, a key lands under a parent that has no such field.",
  why: "A key's parent is the nearest line above it that is printed and less indented. Where a branch changes that line, the setting is dropped or refused, but only with the values that take the branch.",
  link: "https://kops.sigs.k8s.io/operations/cluster_template/",
  example: {
    verbatim: true,
    bad: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  networking:\n    calico: {}\n{{ if .ipv6 }}\n  nonMasqueradeCIDR: ::/0\n{{ else }}\n    nonMasqueradeCIDR: 100.64.0.0/10\n{{ end }}\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  networking:\n    calico: {}\n{{ if .ipv6 }}\n  nonMasqueradeCIDR: ::/0\n{{ else }}\n  nonMasqueradeCIDR: 100.64.0.0/10\n{{ end }}\n",
  },
  appliesTo: hasSchema,

  check(manifest, { report, target }) {
    const { document, schema } = manifest;
    let reported: Map<number, Value> | undefined;
    let count = 0;
    for (const { text, prints } of outcomesThatMoveLines(document)) {
      if (++count > MOST_OUTCOMES) return;
      reported ??= unknownKeysIn(manifest, target.release);
      for (const [start, key] of unknownKeysIn(reread(manifest, text), target.release)) {
        if (reported.has(start) || !prints(start)) continue;
        reported.set(start, key);
        const home = homeOf(schema?.shape, key.path);
        const advice = home ? `Indent it as a field of ${formatPath(home)}.` : "Check its indentation in each branch.";
        const parent = formatPath(key.path.slice(0, -1)) || "the top of the object";
        report({
          at: { ...spanOf(key, { on: "key" }), document },
          names: home ? [String(key.key)] : [],
          message: `In one branch of the template, ${key.path.at(-1)} lands under ${parent}, which has no such field. ${advice}`,
        });
      }
    }
  },
});
