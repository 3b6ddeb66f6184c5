import type { Entry } from "../../syntax/nodes";
import type { Value } from "../../syntax/value";
import { type Manifest, manifestOf } from "../../workspace/index/manifest";
import type { Context, ObjectRule } from "./rule";

export type ItemContext = Pick<Context, "report" | "target">;

type ItemsCheck = <Fault>(
  list: Value,
  premises: unknown[],
  report: (fault: Fault) => void,
  check: (item: Value, report: (fault: Fault) => void) => void,
) => void;

/**
 * Takes a check through the items of a list. Where a long document is parsed in sections, an item that had no fault is
 * passed by until its text changes, so `premises` must hold all else that the check reads.
 */
export function skippingSoundItems(): ItemsCheck {
  const sound = new WeakMap<Entry, unknown[]>();
  return (list, premises, report, check) => {
    const { schema, partial, overlaid } = manifestOf(list);
    let all: unknown[] | undefined;
    for (const item of list.children) {
      const original = partial || overlaid.length > 0 ? undefined : item.entry?.original;
      if (!original) {
        check(item, report);
        continue;
      }
      const current = (all ??= [schema, list.fullName, ...premises]);
      if (sound.get(original)?.every((premise, index) => premise === current[index])) continue;
      let isSound = true;
      check(item, (fault) => {
        isSound = false;
        report(fault);
      });
      if (isSound) sound.set(original, current);
    }
  };
}

/**
 * A rule's check of each item of a list. Besides the item and the target it may read only what `premiseOf` sums up, in
 * a value that `===` compares.
 */
export function perItem(
  path: string,
  check: (item: Value, context: ItemContext) => void,
  premiseOf?: (manifest: Manifest) => unknown,
): ObjectRule["check"] {
  const checkItems = skippingSoundItems();
  return (manifest, { report, target }) => {
    const list = manifest.root.written(path);
    if (list.node?.kind !== "list") return;
    checkItems(list, [target, premiseOf?.(manifest)], report, (item, report) => check(item, { report, target }));
  };
}
