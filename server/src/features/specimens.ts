import { bundledKinds, versionOf } from "../catalog/kinds";
import { parseDocument } from "../syntax/document";
import { type Manifest, manifestsIn } from "../workspace/index/manifest";
import type { Analysis } from "./analysis";

const newestFirst = (a: { apiVersion: string }, b: { apiVersion: string }): number =>
  versionOf(b.apiVersion).localeCompare(versionOf(a.apiVersion));

/** An empty object of each API version that has a kind, the version that users most likely mean first. */
export function specimensOf({ workspace }: Analysis, kindName: string): Manifest[] {
  const found = bundledKinds().filter(({ kind }) => kind.toLowerCase() === kindName.toLowerCase());
  const byProject = [...new Set(found.map(({ project }) => project))].flatMap((project) => {
    const versions = found.filter((entry) => entry.project === project);
    return project.id === "kops" ? versions : versions.sort(newestFirst);
  });
  return byProject.flatMap(({ apiVersion, kind }) =>
    manifestsIn("specimen.yaml", parseDocument(`{ apiVersion: ${apiVersion}, kind: ${kind} }`), workspace.reading),
  );
}
