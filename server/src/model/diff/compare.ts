import type { Path } from "../../syntax/path";
import type { Manifest } from "../../workspace/index/manifest";
import type { EffectiveSetting, EffectiveSettings } from "./settings";

/** A place whose effective value is not what it was. */
export interface SettingChange {
  path: Path;
  old: EffectiveSetting | undefined;
  current: EffectiveSetting | undefined;
}

/** The one diff of effective settings, in the order of `before` and then of what is new. */
export const compareSettings = (before: EffectiveSettings, after: EffectiveSettings): SettingChange[] =>
  [...new Map([...before, ...after])].flatMap(([key, { path }]) => {
    const [old, current] = [before.get(key), after.get(key)];
    return old?.effective === current?.effective ? [] : { path, old, current };
  });

/** Whether an object is all there to compare: no patch, and no line that does not parse. */
export const isComparable = ({ document, partial }: Manifest): boolean =>
  !partial && !document.unreadable && document.problems.length === 0;
