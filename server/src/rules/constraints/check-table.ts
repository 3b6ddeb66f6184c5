import {
  aboutChange,
  asUnsafe,
  type CheckTable,
  type Context,
  certainlyHolds,
  checkTableOf,
  earlierValue,
  facts,
  inEffect,
  isCertainlyWithin,
  manifestOf,
  mayBeWithin,
  meets,
  memoize,
  type ObjectRule,
  type Observed,
  once,
  own,
  type Path,
  projectOfRule,
  type Report,
  type Row,
  type Scope,
  sentences,
  startsWith,
  tellingName,
  type Value,
  within,
} from "../api";
import { copyUnderNewName } from "../cluster-api/hazards/templates/copy";
import { faultOf, type RowFault, repeatFaults, titleOf } from "./demands";
import { needsParent, type PlacedRow, placedTable } from "./placement";
import { refusedEdits } from "./updates";

/** One table's run on one object. */
interface Pass extends Pick<Scope, "defaultOf"> {
  context: Context;
  /** The scalars that an earlier row has refused: the first row that fails speaks. */
  settled: Set<string>;
  /** The places whose edit an earlier row has refused. */
  edited: Path[];
}

function withOwner(sentence: string, value: Value, { at }: Row): string {
  const isUsersKey = [at].flat().some((path) => path.endsWith("*"));
  const opens = sentence.split(/[ :]/)[0] === value.name;
  return opens ? tellingName(value, isUsersKey) + sentence.slice(value.name.length) : sentence;
}

function aboutRow(
  row: Row,
  value: Value,
  made: RowFault,
): Pick<Report, "check" | "outcome" | "message" | "severity" | "releases"> {
  const { name, says, why, severity, since, alsoSince, until, fixedIn } = row;
  const outcome = row.update ? row.outcome?.replace(/refuses this$/, "$& edit") : row.outcome;
  const [fault, remedy] = says ? [`${titleOf(value, row)} ${says}`, why] : [made.message, why ?? made.remedy];
  const message = row.message ?? sentences(withOwner(fault, value, row), remedy);
  const words = { outcome: row.message ? "" : outcome, message };
  return { check: name, ...words, severity, releases: { since, alsoSince, until, fixedIn } };
}

/** An empty list item is a value, where an empty field is none. Go reads a null item as an empty string. */
function observedBy(row: Row, scope: Scope): Observed {
  const { value } = scope;
  const isItem = typeof value.key === "number";
  const isEmpty = value.string === "" || (isItem && value.isWritten && value.isAbsent);
  return isEmpty && (isItem || row.is === "") ? "" : inEffect(value, scope);
}

function isTriggered({ row, trigger }: PlacedRow, observed: Observed, scope: Scope): boolean {
  const { value } = scope;
  if (needsParent(row, value.path) && !value.parent?.isSet) return false;
  const fits = row.keyFormat !== undefined || meets(observed, trigger, { subject: "@", value, scope }) === true;
  return fits && certainlyHolds(row.when, scope);
}

function checkValues(place: PlacedRow, values: Value[], { context, defaultOf, settled }: Pass): void {
  const { row } = place;
  const repeated = row.unique && repeatFaults(row, values);
  for (const value of values) {
    const scope = { value, context, place, defaultOf };
    const observed = observedBy(row, scope);
    if (!isTriggered(place, observed, scope)) continue;
    const fault = repeated?.get(value) ?? faultOf(row, observed, scope);
    if (!fault || settled.has(value.fullName)) continue;
    const { target } = context;
    if (value.node?.kind === "scalar" && !row.severity && mayBeWithin(target, row)) settled.add(value.fullName);
    // What a release accepts may be in use as it is.
    const mayBeInUse = row.severity !== undefined || !isCertainlyWithin(target, row);
    context.report({
      at: fault.at ?? value,
      ...aboutRow(row, value, fault),
      fixes: mayBeInUse ? asUnsafe(fault.fixes) : fault.fixes,
      on: row.keyFormat ? "key" : undefined,
    });
  }
}

function checkEdits(place: PlacedRow, values: Value[], { context, defaultOf, edited }: Pass): void {
  for (const now of values) {
    const scope = { value: now, context, place, defaultOf };
    const old = earlierValue(scope);
    if (!old || now.isConditional || old.isConditional || edited.some((path) => startsWith(now.path, path))) continue;
    if (!isTriggered(place, inEffect(now, scope), scope)) continue;
    const manifest = manifestOf(now);
    const refused = refusedEdits(place.row, { now, old }, scope);
    const needsCopy = refused.length > 0 && manifest.kind.endsWith("Template");
    const copy = needsCopy ? copyUnderNewName(context.workspace, manifest, manifestOf(old)) : [];
    const remedy = needsCopy ? "Put the change in a copy under a new name." : "Undo the edit.";
    for (const { edit, at, message } of refused) {
      if (within(context.target.release, place.row)) edited.push(edit.now.path);
      context.report({ ...aboutChange(edit, ...copy), ...aboutRow(place.row, edit.now, { message, remedy }), at });
    }
  }
}

function isInForce({ kubernetes, update, on }: Row, context: Context): boolean {
  const inUse = context.target.kubernetes;
  if (kubernetes && !(inUse && within(inUse, kubernetes))) return false;
  const operation = update ? "update" : on;
  return operation === undefined || (operation === "update") === (context.baseline !== undefined);
}

type Check = ObjectRule["check"];

/** A check from a table that is read on first use. */
export function checkRows(project: string, read: () => CheckTable): Check {
  const table = once(() => placedTable(project, read()));
  return (manifest, context) => {
    const { rowsIn, defaultOf } = table();
    const places = rowsIn(manifest);
    if (places.length === 0) return;
    const pass: Pass = { context, defaultOf, settled: new Set(), edited: [] };
    const factNamed = memoize((subject: string) => own(facts, subject.slice(1))?.(manifest, context));
    const isRuledOut = ([subject, wanted]: PlacedRow["premises"][number]): boolean =>
      meets(factNamed(subject), wanted) !== true;
    for (const place of places) {
      if (place.premises.some(isRuledOut) || !isInForce(place.row, context)) continue;
      const reached = manifest.root.each(place.pattern);
      const values = place.firesOnAbsence ? reached : reached.filter(({ isWritten }) => isWritten);
      (place.row.update ? checkEdits : checkValues)(place, values, pass);
    }
  };
}

/** A rule's check: the rows of `schemas/checks/RULE.json`, then whatever needs code. */
export function checkTable(ruleId: string, ...coded: Check[]): Check {
  const checks = [checkRows(projectOfRule(ruleId), () => checkTableOf(ruleId) as CheckTable), ...coded];
  return (manifest, context) => {
    for (const check of checks) check(manifest, context);
  };
}
