import {
  append,
  type Context,
  type Fix,
  manifestOf,
  move,
  parseDuration,
  remove,
  type Status,
  set,
  shapeAt,
  unsafeFix,
  within,
} from "../../api";
import { type HistoricField, holdsThroughout } from "./periods";

function moveFix({ value, history: { moveTo, sameEffect } }: HistoricField, { target }: Context): Fix | undefined {
  if (!moveTo) return undefined;
  const isBeside = moveTo.startsWith("./");
  const to = isBeside ? value.sibling(moveTo.slice(2)) : value.root.get(moveTo);
  const shape = shapeAt(manifestOf(value).schema?.shape, to.path);
  if (to.isWritten || !shape || !within(target.release, shape)) return undefined;
  return {
    title: isBeside ? `Rename to ${to.name}` : `Move to ${to.fullName}`,
    // An older kOps in the range would drop the new field without a word.
    safe: sameEffect === true && target.releases.every((release) => within(release, shape)),
    edits: [move(value, to)],
  };
}

function etcdVariableFix({ value, history: { etcdVariable: name } }: HistoricField): Fix | undefined {
  const [seconds, env] = [parseDuration(value.string), value.sibling("manager.env")];
  if (!name || seconds === undefined || env.children.some((item) => item.get("name").string === name)) return undefined;
  const variable = { name, value: String(Math.round(seconds * 1000)) };
  return unsafeFix(`Move to ${name} in manager.env`, append(env, variable), remove(value));
}

function useFix({ value, history: { use } }: HistoricField): Fix | undefined {
  if (use === undefined || use === value.scalar) return undefined;
  const title = typeof use === "object" ? `Add ${value.name}` : `Set ${value.name} to ${use}`;
  return unsafeFix(title, set(value, use));
}

function removalFix(field: HistoricField, status: Status, context: Context, hasBetter: boolean): Fix | undefined {
  const { value, history } = field;
  if (history.removal === "never") return undefined;
  const isIdle = (status === "ignored" || status === "gone") && holdsThroughout(field, status, context);
  const safe = history.removal ? history.removal === "safe" : isIdle && !history.moveTo;
  // Removing a setting that has a successor gives up something that the user wrote.
  const manual = hasBetter || history.moveTo !== undefined;
  return { title: `Remove ${value.name}`, safe, manual, edits: [remove(value)] };
}

/** The fixes that carry the value over come first. */
export function fixesFor(field: HistoricField, status: Status, context: Context): Fix[] {
  const carrying = [moveFix(field, context), etcdVariableFix(field), useFix(field)].filter((fix) => fix !== undefined);
  const removal = removalFix(field, status, context, carrying.length > 0);
  return [...carrying, ...(removal ? [removal] : [])].map((fix) =>
    field.history.byHand ? { ...fix, manual: true } : fix,
  );
}
