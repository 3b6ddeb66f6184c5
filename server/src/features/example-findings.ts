import { dirname, relative, resolve, sep } from "node:path";
import { isWithin } from "../base/nearness";
import type { Example } from "../catalog/examples";
import type { Host } from "../host/host";
import type { Finding } from "../rules/engine/finding";
import type { Rule } from "../rules/engine/rule";
import { createAnalysis } from "./analysis";
import { diagnose } from "./diagnostics";

const FOLDER = resolve("/example");

const fail = (problem: unknown): never => {
  throw problem;
};

const hostWith = (files: Map<string, string>): Host => ({
  readText: (path) => files.get(path),
  readHead: (path) => files.get(path),
  writeText: fail,
  list: (folder) =>
    [...files.keys()]
      .filter((path) => isWithin(dirname(path), folder))
      .map((path) => ({
        name: relative(folder, path).split(sep)[0] ?? "",
        type: dirname(path) === folder ? "file" : "folder",
      })),
  inspect: () => undefined,
});

/** Checks a text in a workspace of its own, so that none of the user's files or settings bear on it. */
export function findingsOnExample(
  { file = "cluster.yaml", beside }: Example,
  text: string,
  baseline: string | undefined,
  rules: readonly Rule[],
): Finding[] {
  const files = new Map(Object.entries({ ...beside, [file]: text }).map(([name, own]) => [resolve(FOLDER, name), own]));
  const analysis = createAnalysis({ host: hostWith(files), onProblem: fail, rules });
  const { workspace } = analysis;
  if (baseline !== undefined) workspace.setBaseline(resolve(FOLDER, file), baseline);
  for (const [path, own] of files) workspace.setText(path, own);
  return [...files.keys()].flatMap((path) => workspace.file(path) ?? []).flatMap((one) => diagnose(analysis, one));
}
