import { memoizeOn } from "../../base/memoize";
import type { KindSchema } from "../../catalog/kinds";
import type { Manifest } from "../../workspace/index/manifest";
import { declaredIds } from "./levels";
import type { FileRule, ObjectRule, Rule } from "./rule";

export type RuleTest = (rule: Rule) => boolean;

export const ALL_RULES: RuleTest = () => true;

/** Some of the rules, sorted by what they apply to. */
export class RuleSet {
  readonly rules: Rule[];
  readonly fileRules: FileRule[];
  /** With those of the rules that are left out. */
  readonly allIds: string[];
  private readonly objectRules: ObjectRule[];
  private readonly bySchema = memoizeOn<KindSchema, Map<string, ObjectRule[]>>(() => new Map());

  constructor(all: readonly Rule[], only: RuleTest) {
    this.rules = all.filter(only);
    this.fileRules = this.rules.filter((rule) => "checkFile" in rule);
    this.objectRules = this.rules.filter((rule) => "check" in rule);
    this.allIds = declaredIds(all);
  }

  /** A schema may serve several spellings of an API version. */
  rulesFor(manifest: Manifest): ObjectRule[] {
    const known = manifest.schema && this.bySchema(manifest.schema);
    const rules = known?.get(manifest.apiVersion) ?? this.objectRules.filter((rule) => rule.appliesTo(manifest));
    known?.set(manifest.apiVersion, rules);
    return rules;
  }
}

export const ruleSetOf = memoizeOn((all: readonly Rule[]) => memoizeOn((only: RuleTest) => new RuleSet(all, only)));
