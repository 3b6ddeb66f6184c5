import {
  aboutChange,
  defineRule,
  describeChange,
  differs,
  isBlank,
  isFilled,
  manifestOf,
  matchIn,
  once,
  type Path,
  placesIn,
  sentences,
  startsWith,
  table,
  type Value,
  type Versions,
} from "../../../api";
import { copyUnderNewName } from "../../hazards/templates/copy";
import { BOOK } from "../../links";
import { admitted } from "../scope";
import { changedPlaces } from "./changed-places";

interface Immutable {
  at: string | string[];
  /** `toggle`: adding or removing it, while its contents may change. */
  refuses: "change" | "removal" | "toggle";
  default?: string;
  instead?: string;
}

function refusedEdits(row: Immutable, place: Versions): Versions[] {
  const { now, old } = place;
  if (row.refuses !== "change") {
    const isRefused = (isFilled(old) && isBlank(now)) || (row.refuses === "toggle" && isBlank(old) && isFilled(now));
    return isRefused ? [place] : [];
  }
  if (row.default && now.or(row.default) === old.or(row.default)) return [];
  // The template's fields are spelled differently in each API version.
  const { kind, apiVersion } = manifestOf(now);
  return kind.endsWith("Template") && apiVersion !== manifestOf(old).apiVersion ? [] : changedPlaces(place);
}

function newItemOf({ now, old }: Versions): Value | undefined {
  if (old.node?.kind !== "list") return undefined;
  const verbatimIn = matchIn(old.children, ({ data }) => JSON.stringify(data));
  return now.children.find(
    (item) => !verbatimIn(item) && old.children.every((other) => differs({ now: item, old: other })),
  );
}

function describe(edit: Versions): string {
  const { now, old } = edit;
  if (isBlank(now)) return `${now.name} cannot be removed once it is set.`;
  if (isBlank(old)) return `${now.name} cannot be added to an existing ${manifestOf(now).kind}.`;
  return now.node?.kind === "scalar" ? `${describeChange(edit)}, but it is immutable.` : `${now.name} is immutable.`;
}

export const immutableField = defineRule({
  id: "cluster-api/immutable-field",
  severity: "error",
  summary: "An edit changes or removes a field that is fixed once the object exists.",
  why: "The webhook refuses the update, although the same file would be accepted as a new object.",
  link: `${BOOK}/reference/api/reference`,
  appliesTo: admitted(),

  check(manifest, { report, baseline, workspace }) {
    if (!baseline) return;
    const copy = once(() =>
      manifest.kind.endsWith("Template") ? copyUnderNewName(workspace, manifest, baseline) : [],
    );
    const reported: Path[] = [];
    for (const row of table<Immutable[]>("cluster-api/constraints/immutable")) {
      for (const field of [row.at].flat()) {
        const [[now], [old]] = [placesIn(manifest, field), placesIn(baseline, field)];
        if (!now || !old || now.isConditional || old.isConditional) continue;
        if (reported.some((path) => startsWith(now.path, path))) continue;
        for (const edit of refusedEdits(row, { now, old })) {
          reported.push(edit.now.path);
          report({
            ...aboutChange(edit, ...copy()),
            at: newItemOf(edit) ?? edit.now,
            message: sentences(describe(edit), row.instead),
          });
        }
      }
    }
  },
});
