import { memoizeOn, once } from "../../base/memoize";
import { quote, sentences } from "../../base/wording";
import { shapeAt } from "../../catalog/shape";
import { selectsWorkerClass } from "../../model/cluster-api/topology";
import { isRewritten } from "../../model/schema/webhook-defaults";
import { formatPath } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import type { Problem } from "../expander";
import { clusterClassSetup, NO_VALUE } from "../go-template";
import {
  cloneTraced,
  derivedFrom,
  isNull,
  type Trace,
  type Traced,
  type TracedMap,
  textOf,
  tracedAt,
  tracedUnknown,
  traceTo,
} from "../traced";
import { GENERATED, setAt, through, tracedOf } from "./data";
import { evaluate } from "./evaluate";
import { misspeltReadsOf } from "./misspelt-reads";
import { CONTENT } from "./objects";
import { apply, type Operation, stepsOf } from "./operations";
import type { ClassPart } from "./parts";
import { holdsPlaceholder, Placeholders } from "./placeholders";
import { printedProblems } from "./printed-values";
import { providerAdditions } from "./provider-additions";
import { storedTemplate } from "./stored-template";
import { stepsOfVariable, variableAt } from "./variables";

const STOPS = "The Cluster's objects are not created or updated:";

function selects(selector: Value, { selectedBy, workerClass = "" }: ClassPart, template: Manifest): boolean {
  if (selector.child("kind").text !== template.kind || selector.child("apiVersion").text !== template.apiVersion)
    return false;
  return selectedBy === "controlPlane" || selectedBy === "infrastructureCluster"
    ? selector.child("matchResources", selectedBy).boolean === true
    : selectsWorkerClass(selector, selectedBy, workerClass);
}

const patchesOf = memoizeOn((clusterClass: Manifest) =>
  clusterClass.root.child("spec", "patches").children.map((patch) => ({
    at: patch,
    extension: patch.get("external.generatePatchesExtension"),
    enabledIf: tracedOf(patch.child("enabledIf")),
    definitions: patch.child("definitions").children.map((definition) => ({
      selector: definition.child("selector"),
      operations: definition.child("jsonPatches").children.flatMap((item) => tracedOf(item) ?? []),
    })),
  })),
);

/** One part, while it is being patched. */
interface Job {
  part: ClassPart;
  template: Manifest;
  root: TracedMap;
  /** What its Go templates read. */
  data: () => Traced;
  /** The templates that printed nothing. */
  nulls: Set<Traced>;
}

const forgetContent = (root: Traced, identity: string): void =>
  setAt(root, CONTENT, tracedUnknown(identity, GENERATED));

/** Whether a webhook or a conversion decodes the result before the API server can refuse a null in it. */
function dropsNulls({ part, template: { schema, kind, apiVersion } }: Job): boolean {
  if (kind === "KubeadmControlPlaneTemplate") return true;
  if (kind === "KubeadmConfigTemplate") return apiVersion.endsWith("/v1beta1");
  return isRewritten({ schema, kind: part.staysTemplate ? kind : kind.replace(/Template$/, "") });
}

/** Runs the patches of a class, and gathers what goes wrong. */
export class Patching {
  readonly problems: Problem[] = [];
  /** A patch could not be followed. */
  isPartial = false;
  private readonly placeholders = new Placeholders();
  /** The fields whose templates have a misspelt read, which explains the `<no value>` that they print. */
  private readonly explained: Trace[] = [];

  constructor(private readonly clusterClass: Manifest) {}

  patched(part: ClassPart, template: Manifest): TracedMap {
    const root = cloneTraced(storedTemplate(template));
    const job: Job = {
      part,
      template,
      root,
      data: once(() => this.placeholders.hide(part.variables)),
      nulls: new Set(),
    };
    if (!this.clusterClass.get("spec.patches").isComplete) this.giveUp(job);
    for (const { at, extension, enabledIf, definitions } of patchesOf(this.clusterClass)) {
      const selected = definitions.filter(({ selector }) => selects(selector, part, template));
      const isOpaque =
        at.isUnknown ||
        definitions.some(
          ({ selector }) => !selector.isCertain && !selector.isUnknown && selector.child("kind").text === template.kind,
        );
      if (selected.length === 0 && !extension.isWritten && !isOpaque) continue;
      const isEnabled = enabledIf ? this.isEnabled(job, enabledIf) : true;
      if (isEnabled === false) continue;
      if (extension.isWritten) this.noteExternal(extension);
      if (extension.isWritten || isOpaque) this.giveUp(job);
      const isCertain = isEnabled === true && !at.isConditional;
      for (const { operations } of selected) for (const operation of operations) this.run(job, operation, isCertain);
    }
    this.checkPrinted(job);
    return root;
  }

  private giveUp({ root, part }: Job): void {
    this.isPartial = true;
    forgetContent(root, part.role);
  }

  private report(problem: Omit<Problem, "at">, at: Trace | undefined): void {
    const isSame = (other: Problem): boolean =>
      other.rule === problem.rule &&
      other.at.origin.path === at?.origin.path &&
      other.at.origin.start === at.origin.start;
    if (at && !this.problems.some(isSame)) this.problems.push({ ...problem, at });
  }

  private noteExternal(extension: Value): void {
    const message = "An extension computes this patch, so what the class's templates become is not checked.";
    this.report({ rule: "expansion/not-checked", message }, tracedOf(extension)?.trace);
  }

  private isEnabled(job: Job, enabledIf: Traced): boolean | undefined {
    if (enabledIf.kind === "scalar" && enabledIf.value === "") return true;
    const answer = this.evaluated(job, enabledIf);
    if (answer.kind === "unknown" || holdsPlaceholder(answer)) return undefined;
    return answer.kind === "scalar" ? answer.value === true : answer.open && undefined;
  }

  private evaluated(job: Job, field: Traced): Traced {
    const { value, problem, isMalformed } = evaluate(clusterClassSetup(), field, job.data(), this.placeholders);
    const misspelt = field.kind === "scalar" ? misspeltReadsOf(this.clusterClass)(field) : [];
    // The class's own rules report a template that does not parse.
    if (isMalformed) return value;
    const isCause = misspelt.length > 0 && problem?.missingKey !== undefined;
    for (const { at, ...read } of misspelt) this.report({ ...read, severity: isCause ? "error" : undefined }, at);
    if (misspelt.length > 0 && field.trace) this.explained.push(field.trace);
    if (!problem || isCause) return value;
    const at = problem.origin ? traceTo(problem.origin, "derived") : field.trace;
    if (problem.kind === "gap") {
      this.isPartial = true;
      this.report({ rule: "expansion/not-checked", message: `This template is not checked: ${problem.message}` }, at);
    } else {
      const unset = problem.missingKey && `${formatPath(problem.missingKey)} is not set for ${job.part.role}.`;
      this.report(
        {
          rule: "expansion/failed",
          message: sentences(
            STOPS,
            problem.message,
            unset || (problem.statedReason && `It says ${quote(problem.statedReason)}.`),
          ),
        },
        at,
      );
    }
    return value;
  }

  private valueOf(job: Job, operation: Traced): Traced {
    const [variable, template] = ["variable", "template"].map((key) => tracedAt(operation, ["valueFrom", key]));
    const unknown = (): Traced => tracedUnknown(JSON.stringify(variable?.trace?.origin.start ?? ""), GENERATED);
    const literal = tracedAt(operation, ["value"]);
    if (literal && !isNull(literal)) return cloneTraced(literal);
    if (template && !isNull(template)) {
      const value = this.evaluated(job, template);
      if (isNull(value) && !dropsNulls(job)) job.nulls.add(value);
      return value;
    }
    if (variable?.kind !== "scalar" || !variable.value || holdsPlaceholder(variable)) return unknown();
    const found = variableAt(job.part.variables, stepsOfVariable(String(variable.value)));
    if (found) return this.carried(found, variable.trace);
    const advice = String(variable.value).startsWith("builtin.") ? "Guard" : "Set it, give it a default, or guard";
    const message = `${STOPS} ${quote(variable.value)} is not set for ${job.part.role}. ${advice} the patch with enabledIf.`;
    this.report({ rule: "expansion/failed", message }, variable.trace);
    return unknown();
  }

  /** A builtin that nobody wrote is traced to the operation that asks for it. */
  private carried(value: Traced, asker: Trace | undefined): Traced {
    const copy = through(value, asker?.origin);
    return value.trace === GENERATED && value.kind !== "unknown" ? { ...copy, trace: derivedFrom(asker) } : copy;
  }

  private run(job: Job, written: Traced, isCertain: boolean): void {
    const [kind, path] = ["op", "path"].map((key) => tracedAt(written, [key]));
    const op = (["add", "replace", "remove"] as const).find((name) => kind?.kind === "scalar" && kind.value === name);
    const steps = path?.kind === "scalar" && !holdsPlaceholder(path) ? stepsOf(textOf(path)) : [];
    // The class's own rules report a malformed operation.
    if (!op || steps[0]?.key !== "spec") return this.giveUp(job);
    const isRun = isCertain && op !== "remove";
    const value = isRun ? this.valueOf(job, written) : tracedUnknown("", GENERATED);
    const operation: Operation = { op, steps, value, isCertain };
    const { schema } = job.template;
    const refusal = apply(job.root, schema?.shape, operation, { supply: providerAdditions(job.template, steps) });
    if (!refusal) return;
    const { step, reason, likely, isMissing } = refusal;
    // A patch that may be off may also be one that is never on without another.
    if (isMissing && (!isCertain || !schema)) return;
    const fix =
      likely === undefined || !step.trace
        ? undefined
        : { title: `Change to ${likely}`, at: step.trace.origin, text: likely };
    const message = `${STOPS} in the ${job.template.kind}, ${reason}`;
    const severity = isCertain ? undefined : "warning";
    this.report({ rule: "expansion/failed", severity, message, fix }, step.trace ?? path?.trace);
  }

  private checkPrinted({ root, template, nulls }: Job): void {
    const content = tracedAt(root, CONTENT);
    if (!content) return;
    const isExplained = ({ at: { origin }, message }: Problem): boolean =>
      message.includes(NO_VALUE) &&
      this.explained.some(
        ({ origin: field }) => field.path === origin.path && field.start <= origin.start && origin.start < field.end,
      );
    for (const problem of printedProblems(content, shapeAt(template.schema?.shape, CONTENT), "spec", nulls)) {
      if (!isExplained(problem)) this.report(problem, problem.at);
    }
  }
}
