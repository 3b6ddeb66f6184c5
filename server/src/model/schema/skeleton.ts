import { memoize, memoizeOn } from "../../base/memoize";
import type { Minor } from "../../base/minors";
import { factsAt, fieldsAt, type Shape } from "../../catalog/shape";
import type { Data } from "../../syntax/data";

const requiredIn = memoizeOn((shape: Shape) =>
  memoize((release: Minor) =>
    fieldsAt(shape, release).filter(([, field]) => {
      const facts = factsAt(field, release);
      return facts.required && facts.default === undefined;
    }),
  ),
);

export const requiredFields = (shape: Shape | undefined, release: Minor): Array<[string, Shape]> =>
  shape ? requiredIn(shape)(release) : [];

/** The least that a field can hold, with blanks for the user to fill. */
export function skeletonOf(shape: Shape, release: Minor): Data {
  const facts = factsAt(shape, release);
  if (facts.enum?.length) return facts.enum[0] as Data;
  if (facts.type === "boolean") return false;
  if (facts.type === "integer" || facts.type === "number") return Number(facts.limits?.minimum ?? 0);
  if (facts.type === "list") return shape.items ? [skeletonOf(shape.items, release)] : [];
  if (facts.type !== "object" && facts.type !== "map") return "";
  return Object.fromEntries(requiredFields(shape, release).map(([key, field]) => [key, skeletonOf(field, release)]));
}
