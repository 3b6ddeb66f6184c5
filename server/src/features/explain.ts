import { closest } from "../base/similar";
import { didYouMean, quote } from "../base/wording";
import { idsLike } from "../catalog/checks";
import { bundledKindNames } from "../catalog/kinds";
import { childShape, type Shape } from "../catalog/shape";
import { UserError } from "../host/host";
import { ruleIds, rules } from "../rules";
import { parsePath, type Step } from "../syntax/path";
import { shapeOf } from "./advisors";
import type { Analysis } from "./analysis";
import { surroundingsOf } from "./cursor";
import { describeField } from "./field-description";
import { code } from "./markdown";
import { explainId } from "./rule-page";
import { specimensOf } from "./specimens";

/** Follows keys through a shape, stepping into lists whether or not the user wrote `[]`. */
function follow(root: Shape | undefined, keys: string[]): { path: Step[]; stuck?: { key: string; known: string[] } } {
  const path: Step[] = [];
  let shape = root;
  for (const key of keys) {
    if (shape?.type === "list") {
      shape = shape.items;
      path.push(0);
    }
    if (!childShape(shape, key)) return { path, stuck: { key, known: Object.keys(shape?.fields ?? {}) } };
    shape = childShape(shape, key);
    path.push(key);
  }
  return { path };
}

function explainField(analysis: Analysis, kind: string, keys: string[]): string | undefined {
  const attempts = specimensOf(analysis, kind).map((manifest) => ({
    manifest,
    ...follow(manifest.schema?.shape, keys),
  }));
  const matches = attempts.filter(({ stuck }) => !stuck);
  const pages = matches
    .filter(({ manifest }, index) => matches.findIndex((other) => other.manifest.group === manifest.group) === index)
    .map(({ manifest, path }) => {
      const [value, around] = [manifest.root.child(...path), surroundingsOf(analysis, manifest)];
      const shape = shapeOf(value, around);
      const fields = Object.keys((shape?.items ?? shape)?.fields ?? {}).map(code);
      const list = fields.length > 0 ? `\n\nFields: ${fields.join(", ")}` : "";
      return `${manifest.apiVersion} ${manifest.kind}\n\n${describeField(value, around)}${list}`;
    });
  if (pages.length > 0) return pages.join("\n\n\n");
  const stuck = attempts.toSorted((a, b) => b.path.length - a.path.length)[0]?.stuck;
  if (!stuck) return undefined;
  throw new UserError(`${kind} has no field ${quote(stuck.key)} there.${didYouMean(closest(stuck.key, stuck.known))}`);
}

/** Explains the id of a rule or a check, or a field given as `Kind.path`. */
export function explain(analysis: Analysis, subject: string): string {
  const described = explainId(rules, subject);
  if (described) return `${subject}\n\n${described}`;
  const [kind = "", ...keys] = parsePath(subject).flatMap((step) =>
    typeof step === "string" && step !== "[]" ? step : [],
  );
  const page = explainField(analysis, kind, keys.length > 0 ? keys : ["spec"]);
  if (page) return page;
  const likely = subject.includes("/")
    ? closest(subject, idsLike(subject, ruleIds))
    : closest(kind, bundledKindNames());
  throw new UserError(`${quote(subject)} is neither a rule nor a field of a known kind.${didYouMean(likely)}`);
}
