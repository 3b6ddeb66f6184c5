import {
  counted,
  type Difference,
  describeChange,
  type Manifest,
  manualFix,
  mayQuote,
  quote,
  type Report,
  restore,
  type View,
} from "../../../api";
import { copyUnderNewName, replaceDocument } from "./copy";

export const COPY_STEPS = [
  "Leave the template as it was, and put the change in a copy under a new name.",
  "Point the references at the copy. That replaces the machines.",
  "Delete the old template once the rollout has finished.",
];

/** In a list, a key such as `value` says little without the item that it belongs to. */
function subjectOf({ at }: Difference): string {
  const item = at.parent;
  if (typeof item?.key !== "number") return at.name;
  return (at.key === "value" && item.child("name").string) || `${item.name}.${at.name}`;
}

function describeDifference(difference: Difference): string {
  if (!mayQuote(difference.now) || !mayQuote(difference.old)) return `${subjectOf(difference)} changes`;
  const [before, after] = difference.texts.map((text) => (text === undefined ? "unset" : quote(text)));
  const isWholeField = difference.now.node?.kind === "scalar";
  return isWholeField ? describeChange(difference) : `${subjectOf(difference)} changes from ${before} to ${after}`;
}

/** One report for all the differences of a template, on the first of them. `outcome` says what will happen. */
export function aboutTemplateEdit(
  view: View,
  { template, baseline }: { template: Manifest; baseline: Manifest },
  [first, ...others]: [Difference, ...Difference[]],
  outcome: string,
): Report {
  const fields = [...new Map([first, ...others].map((field) => [field.now.fullName, field])).values()];
  const more = fields.length > 1 ? `, with ${counted(fields.length - 1, "more field")}` : "";
  const undo =
    template.apiVersion === baseline.apiVersion || template.base.length + baseline.base.length > 0
      ? fields.map(({ now, old }) => restore(now, old))
      : [replaceDocument(template, baseline.document.text)];
  const states = [0, 1].map((side) => [first, ...others].map(({ pattern, texts }) => [pattern, texts[side]]));
  return {
    at: first.at,
    message: `${outcome}: ${describeDifference(first)}${more}. Put the change in a copy under a new name.`,
    related: fields.slice(1).map((field) => ({ at: field.at, message: `${describeDifference(field)}.` })),
    change: [states[0], states[1]],
    fixes: [...copyUnderNewName(view, template, baseline), manualFix("Revert the template", ...undo)],
  };
}
