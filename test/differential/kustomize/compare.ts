import { spawnSync } from "node:child_process";
import { parseAllDocuments } from "yaml";
import { groupOf, isOurGroup } from "../../../server/src/catalog/kinds";
import { kustomize } from "../../../server/src/expand/kustomize";
import { kustomizationIn } from "../../../server/src/expand/kustomize/gather";
import { createAnalysis } from "../../../server/src/features/analysis";
import { nodeHost } from "../../../server/src/host/node-host";

const keyOf = ({ kind, metadata }) => `${kind} ${metadata.namespace ?? ""}/${metadata.name}`;

const oursIn = (text) =>
  Object.fromEntries(
    parseAllDocuments(text)
      .map((document) => document.toJS())
      .filter((object) => isOurGroup(groupOf(object?.apiVersion ?? "")))
      .map((object) => [keyOf(object), object]),
  );

/** Our kinds of object by name, or the reason for refusing the folder, from both programs. */
export function bothBuilds(folder) {
  const run = spawnSync("kustomize", ["build", "--load-restrictor", "LoadRestrictionsNone", folder], {
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  if (run.error) throw run.error;
  return { real: run.status === 0 ? { objects: oursIn(run.stdout) } : { refusal: run.stderr }, ours: ourBuild(folder) };
}

export function ourBuild(folder) {
  const { sources } = createAnalysis({ host: nodeHost, pins: {}, onProblem: () => undefined }).workspace;
  const { text, problems, isPartial } = kustomize.expand({ path: kustomizationIn(sources, folder) }, sources);
  const failure = problems.find(({ rule }) => rule === "expansion/failed");
  return { objects: oursIn(text.text), refusal: failure?.message, problems, isPartial };
}
