import { memoize } from "../../base/memoize";
import type { Node } from "../../syntax/nodes";
import { type Path, parsePath } from "../../syntax/path";
import { indexByPattern } from "../../syntax/pattern-index";
import type { Manifest } from "../../workspace/index/manifest";

/**
 * The rows of a table that concern an object: most are about fields that it does not have. By default a row needs its
 * own field written. `neededBy` can ask for less of that path, which it gets as the file spells it.
 */
export function placedRows<Row extends { pattern: string }>(
  rowsOf: (kind: string) => Row[],
  neededBy: (row: Row, path: Path) => Path = (_, path) => path,
): (manifest: Manifest) => Row[] {
  const indexOf = memoize((kind: string) =>
    memoize((respell: Manifest["respell"]) =>
      indexByPattern(rowsOf(kind), (row) => {
        const usual = parsePath(row.pattern);
        return neededBy(row, respell ? respell(usual).path : usual);
      }),
    ),
  );
  return ({ kind, respell, root }) => indexOf(kind)(respell)(root.node as Node);
}
