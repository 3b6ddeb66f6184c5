import { describeLimit, LIMITS, LimitPassed } from "../../manifest/limits";
import { counterpartOf } from "../../workspace/baseline";
import type { Manifest } from "../../workspace/manifest";
import { type ObjectIndex, View } from "../../workspace/object-index";
import type { Settings } from "../../workspace/settings";
import { finish } from "../../workspace/slices";
import type { SourceFile } from "../../workspace/source-file";
import { type Pins, statedFor, type Target, targetOf } from "../../workspace/target";
import type { Workspace } from "../../workspace/workspace";
import type { Context, FileContext, FileRule, ObjectRule, Report, Rule } from "../rule";
import { limit } from "../yaml/limit";
import { type Finding, toFinding } from "./finding";
import { merge } from "./merge";
import { isShownIn } from "./suppression";

/** Stops the rule once it has found more than can be shown. */
function collect(findings: Finding[], finding: Finding | undefined): void {
  if (finding && findings.push(finding) > LIMITS.findings) throw new LimitPassed("findings");
}

/** The first findings, and an error in place of the rest. */
function withinLimit(findings: Finding[]): Finding[] {
  const first = findings[LIMITS.findings];
  if (!first) return findings;
  const message = `Not all is shown: this passes ${describeLimit("findings")}. Mend these, or switch off a rule.`;
  return findings.slice(0, LIMITS.findings).concat(toFinding(limit, { at: first.span, message }, undefined) ?? []);
}

/** One rule's run on one object. It holds the views that the rule opened, and so knows when it is out of date. */
class Run implements Context {
  readonly findings: Finding[] = [];
  private current: View | undefined;
  private earlier: View | undefined;

  constructor(
    readonly rule: ObjectRule,
    private readonly manifest: Manifest,
    readonly target: Target,
    private readonly checker: Checker,
  ) {}

  get workspace(): View {
    this.current ??= this.checker.workspace.view();
    return this.current;
  }

  get before(): View {
    this.earlier ??= new View(this.checker.past.index);
    return this.earlier;
  }

  get baseline(): Manifest | undefined {
    return counterpartOf(this.manifest, this.workspace, this.before);
  }

  get report(): Context["report"] {
    return (report) => collect(this.findings, toFinding(this.rule, report, this.target));
  }

  get targetOf(): Context["targetOf"] {
    return (other) => {
      const isCurrent = this.checker.workspace.file(other.path)?.manifests.includes(other);
      const { checker } = this;
      return isCurrent ? checker.targetOf(other, this.workspace) : checker.pastTargetOf(other, this.before);
    };
  }

  get isCurrent(): boolean {
    return (this.current?.isCurrent ?? true) && (this.earlier?.isCurrent ?? true);
  }

  /** A run that found nothing and looked at nothing else has no more to say. */
  get isWorthKeeping(): boolean {
    return this.findings.length > 0 || this.current !== undefined || this.earlier !== undefined;
  }
}

interface Checked {
  target: Target;
  settings: Settings;
  runs: Run[];
  findings: Finding[];
}

/** Runs rules, and reruns only those whose object, versions, settings or view of other objects has changed. */
export class Checker {
  private readonly checked = new WeakMap<Manifest, Checked>();
  private readonly objectRules: ObjectRule[];
  private readonly fileRules: FileRule[];
  private readonly ruleIds: string[];

  constructor(
    readonly workspace: Workspace,
    readonly rules: readonly Rule[],
    /** Told when a rule throws; the others still run. */
    readonly onFailure: (rule: Rule, error: unknown) => void,
    /** Versions that outrank all others: the flags, or the step of an upgrade preview. */
    readonly pins: Pins = {},
    /** What change rules compare with, and the versions that held then. */
    readonly past: { index: ObjectIndex; pins: Pins } = { index: workspace.baseline, pins },
  ) {
    this.objectRules = rules.filter((rule) => "check" in rule);
    this.fileRules = rules.filter((rule) => "checkFile" in rule);
    this.ruleIds = rules.map(({ id }) => id);
  }

  targetOf(manifest: Manifest, view = this.workspace.view()): Target {
    const file = this.workspace.file(manifest.path);
    return targetOf(view, manifest, statedFor(file, this.pins), this.workspace.settings.forFile(manifest.path));
  }

  pastTargetOf(manifest: Manifest, view: View): Target {
    // A comment that is new since then says what was in use all along.
    const stated = statedFor(
      this.past.index.files.get(manifest.path),
      this.past.pins,
      this.workspace.file(manifest.path),
    );
    return targetOf(view, manifest, stated, this.workspace.settings.forFile(manifest.path));
  }

  findingsIn(file: SourceFile): Finding[] {
    return finish(this.checking(file));
  }

  /** As `findingsIn`, in steps between which the editor can be answered. */
  *checking(file: SourceFile): Generator<void, Finding[]> {
    const settings = this.workspace.settings.forFile(file.path);
    if (settings.isExcluded(file.path)) return [];
    const [view, stated] = [this.workspace.view(), statedFor(file, this.pins)];
    const isShown = isShownIn(file);
    const fileRules = file.isOurs ? this.fileRules : [];
    const findings = fileRules.flatMap((rule) => this.runOnFile(rule, file, settings)).filter(isShown);
    for (const manifest of file.manifests) {
      if (findings.length > LIMITS.findings) break;
      const target = targetOf(view, manifest, stated, settings);
      const last = this.checked.get(manifest);
      const comparable = last?.target === target && last.settings === settings ? last : undefined;
      const isCurrent = comparable?.runs.every((run) => run.isCurrent);
      const checked = comparable && isCurrent ? comparable : yield* this.check(manifest, target, settings, comparable);
      for (const finding of checked.findings) if (isShown(finding)) findings.push(finding);
    }
    return withinLimit(findings).map((finding) => {
      const chosen = settings.rules[finding.rule.id];
      return chosen && chosen !== "off" ? { ...finding, severity: chosen } : finding;
    });
  }

  private *check(manifest: Manifest, target: Target, settings: Settings, last?: Checked): Generator<void, Checked> {
    const runs: Run[] = [];
    const applies = (rule: ObjectRule): boolean => settings.rules[rule.id] !== "off" && rule.appliesTo(manifest);
    for (const [index, rule] of (last?.runs.map((run) => run.rule) ?? this.objectRules.filter(applies)).entries()) {
      const earlier = last?.runs[index];
      const run = earlier?.isCurrent ? earlier : this.run(rule, manifest, target);
      if (run.isWorthKeeping) runs.push(run);
      if (run !== earlier) yield;
    }
    const checked = { target, settings, runs, findings: merge(runs.flatMap((run) => withinLimit(run.findings))) };
    this.checked.set(manifest, checked);
    return checked;
  }

  private run(rule: ObjectRule, manifest: Manifest, target: Target): Run {
    const run = new Run(rule, manifest, target, this);
    this.guarded(rule, () => rule.check(manifest, run));
    return run;
  }

  private runOnFile(rule: FileRule, file: SourceFile, settings: Settings): Finding[] {
    if (settings.rules[rule.id] === "off") return [];
    const findings: Finding[] = [];
    const first = file.manifests.find(({ isOurs }) => isOurs);
    const report = (report: Report): void =>
      collect(findings, toFinding(rule, report, report.releases && first && this.targetOf(first)));
    const context: FileContext = {
      report,
      ruleIds: this.ruleIds,
      targetOf: (manifest) => this.targetOf(manifest),
      baselineOf: (manifest) => counterpartOf(manifest, this.workspace.view(), new View(this.workspace.baseline)),
    };
    this.guarded(rule, () => rule.checkFile(file, context));
    return withinLimit(findings);
  }

  private guarded(rule: Rule, check: () => void): void {
    try {
      check();
    } catch (error) {
      if (!(error instanceof LimitPassed)) this.onFailure(rule, error);
    }
  }
}
