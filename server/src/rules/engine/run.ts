import { baselineOf } from "../../workspace/baseline/baseline";
import type { Manifest } from "../../workspace/index/manifest";
import { View } from "../../workspace/index/view";
import type { Target } from "../../workspace/settings/target";
import type { Checker } from "./checker";
import { type Finding, toFinding } from "./finding";
import type { Context, ObjectRule } from "./rule";

/** One rule's run on one object. It holds the views that the rule opened, and so knows when it is out of date. */
export class Run implements Context {
  readonly findings: Finding[] = [];
  private current: View | undefined = undefined;
  private earlier: View | undefined = undefined;
  private seenBaseline: Manifest | undefined = undefined;

  constructor(
    readonly rule: ObjectRule,
    private readonly manifest: Manifest,
    readonly target: Target,
    private readonly checker: Checker,
  ) {}

  get workspace(): View {
    this.current ??= this.checker.view();
    return this.current;
  }

  get before(): View {
    this.earlier ??= new View(this.checker.past.index);
    return this.earlier;
  }

  get baseline(): Manifest | undefined {
    this.seenBaseline = baselineOf(this.workspace, this.checker.past.index, this.manifest);
    return this.seenBaseline;
  }

  get report(): Context["report"] {
    return (report) => {
      const finding = toFinding(this.rule, report, this.target, this.seenBaseline);
      if (!finding) return;
      if (finding.span.path !== this.manifest.path && !this.rule.reportsOnRelated) {
        throw new TypeError("A rule that reports in another file needs reportsOnRelated.");
      }
      this.findings.push(finding);
    };
  }

  get targetOf(): Context["targetOf"] {
    return (other) => {
      const { checker } = this;
      const isCurrent = checker.indexes.current.files.get(other.path)?.manifests.includes(other);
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
