import type { Rendered } from "../expand/rendered";
import { printYaml, type Traced } from "../expand/traced";
import { tracedObject } from "../expand/traced-object";
import type { Finding } from "../rules/engine/finding";
import type { Manifest } from "../workspace/index/manifest";
import type { Analysis } from "./analysis";
import { routeProblem } from "./expanded/route";

/** One of our kinds of object, as it gets applied. */
export interface AppliedObject {
  /** The user's file that it is written in, or that starts its expansion. */
  path: string;
  /** What a ClusterClass made it for, such as `controlPlane`. */
  role?: string;
  data: Traced;
}

export interface Rendering {
  objects: AppliedObject[];
  /** What went wrong while expanding, or could not be followed. */
  problems: Finding[];
  /** The files with a document that is not plain YAML, and so is left out. */
  unreadable: string[];
}

/** The file that an expanded object's kind was written in. */
function sourceOf({ expansions }: Analysis, rendered: Rendered, manifest: Manifest): string {
  const node = manifest.get("kind").node;
  const shift = rendered.file.startOf(manifest.document);
  const trace = node && expansions.traceOf(rendered, { start: node.start + shift, end: node.end + shift });
  return trace?.origin.path ?? rendered.anchor;
}

function problemsOf(analysis: Analysis, rendered: Rendered): Finding[] {
  return rendered.expansion.problems.flatMap((problem) => {
    const path = analysis.expansions.inUsersFiles(rendered, problem.at)?.origin.path;
    return path === undefined ? [] : routeProblem(analysis, rendered, problem, path).map(({ finding }) => finding);
  });
}

/**
 * What gets applied from some files and expansions. An expansion of objects adds only what it gives a role to, since
 * the rest are copies of its inputs.
 */
export function renderingOf(analysis: Analysis, paths: string[], expansions: Rendered[]): Rendering {
  const rendering: Rendering = { objects: [], problems: [], unreadable: [] };
  const add = (manifest: Manifest, path: string, role?: string): void => {
    const data = manifest.isOurs ? tracedObject(manifest) : undefined;
    if (data) rendering.objects.push({ path, role, data });
    else if (manifest.isOurs && !rendering.unreadable.includes(path)) rendering.unreadable.push(path);
  };
  const replaced = new Set(expansions.flatMap(({ expansion }) => expansion.replaces));
  for (const path of paths.filter((one) => !replaced.has(one))) {
    for (const manifest of analysis.workspace.file(path)?.manifests ?? []) if (!manifest.partial) add(manifest, path);
  }
  for (const rendered of expansions) {
    if (rendered.expansion.isGuess) continue;
    const problems = problemsOf(analysis, rendered);
    rendering.problems.push(...problems);
    // The controller makes nothing for a Cluster if one patch fails.
    if (
      rendered.inputs.length > 0 &&
      problems.some(({ rule, severity }) => rule.id === "expansion/failed" && severity === "error")
    )
      continue;
    rendered.file.manifests.forEach((manifest, index) => {
      const role = rendered.expansion.roles?.[index];
      if (role || rendered.inputs.length === 0) add(manifest, sourceOf(analysis, rendered, manifest), role);
    });
  }
  return rendering;
}

/** The units that start in the named paths, and what the Clusters in those paths and units expand to. */
export function expansionsFrom({ expansions }: Analysis, isNamed: (path: string) => boolean): Rendered[] {
  const all = expansions.madeFrom();
  const units = all.filter(({ inputs, anchor }) => inputs.length === 0 && isNamed(anchor));
  const unitPaths = new Set(units.map(({ file }) => file.path));
  const isWanted = ({ path }: Manifest): boolean =>
    expansions.files.byPath.has(path) ? unitPaths.has(path) : isNamed(path);
  return [...units, ...all.filter(({ inputs: [subject] }) => subject && isWanted(subject))];
}

/** YAML documents, each under a comment that says where it is from. */
export const printObjects = (objects: AppliedObject[], showPath: (path: string) => string): string =>
  objects
    .map(({ path, role, data }) => {
      const source = `${showPath(path)}${role ? ` (${role})` : ""}`.replaceAll(/\p{Cc}|[\u2028\u2029]/gu, " ");
      return `---\n# Source: ${source}\n${printYaml(data).text}`;
    })
    .join("");
