import { resolve } from "node:path";
import type { Host } from "../host/host";
import type { Finding } from "../rules/engine/finding";
import type { Rule } from "../rules/engine/rule";
import { createAnalysis } from "./analysis";

const PATH = resolve("/example/cluster.yaml");

const fail = (problem: unknown): never => {
  throw problem;
};

const NO_FILES: Host = {
  readText: () => undefined,
  readHead: () => undefined,
  writeText: fail,
  list: () => [],
  inspect: () => undefined,
};

/** Checks a text in a workspace of its own, so that none of the user's files or settings bear on it. */
export function findingsOnExample(text: string, baseline: string | undefined, rules: readonly Rule[]): Finding[] {
  const { workspace, checker } = createAnalysis({ host: NO_FILES, onProblem: fail, rules });
  if (baseline !== undefined) workspace.setBaseline(PATH, baseline);
  return checker.findingsIn(workspace.setText(PATH, text));
}
