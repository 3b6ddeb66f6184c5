import { shapeAt } from "../../catalog/shape";
import { additionsTo, isRewritten } from "../../model/schema/webhook-defaults";
import type { Manifest } from "../../workspace/index/manifest";
import { type PatchOptions, type PointerStep, type Traced, tracedAt, tracedUnknown } from "../traced";
import { GENERATED, mapOf } from "./data";
import { storedTemplate } from "./stored-template";

/**
 * What a provider's webhook has put into a template by the time that a patch reads it. Each part is added only when an
 * operation reaches for it, so that the rest of the object stays as the user wrote it.
 */
export function providerAdditions(template: Manifest, steps: PointerStep[]): PatchOptions["supply"] {
  if (!isRewritten(template)) return undefined;
  const { written, defaulted } = additionsTo(template);
  const path = steps.map(({ key }) => (/^\d+$/.test(key) ? Number(key) : key));
  const fieldAt = (length: number): string =>
    path
      .slice(2, length)
      .map((step) => (typeof step === "number" ? "*" : step))
      .join(".");
  const unknown = (depth: number): Traced => tracedUnknown(fieldAt(depth + 1), GENERATED);
  return (holder, depth) => {
    // No webhook has seen what an earlier patch wrote.
    const isStored = holder.trace === tracedAt(storedTemplate(template), path.slice(0, depth))?.trace;
    if (!isStored && holder.trace !== GENERATED) return undefined;
    if (holder.kind === "list") return defaulted.includes(fieldAt(depth)) ? unknown(depth) : undefined;
    if (holder.kind !== "map") return undefined;
    const shape = shapeAt(template.schema?.shape, path.slice(0, depth + 1));
    const isDefaulted = defaulted.includes(fieldAt(depth + 1)) || shape?.default !== undefined;
    if (!isDefaulted && !written.includes(fieldAt(depth + 1))) return undefined;
    const value = shape?.type === "object" && !isDefaulted ? mapOf({}) : unknown(depth);
    holder.entries.set(String(path[depth]), { value, keyTrace: GENERATED });
    return value;
  };
}
