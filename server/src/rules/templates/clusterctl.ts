import { basename } from "node:path";
import {
  type Document,
  isClusterApiObject,
  lineAt,
  memoizeOn,
  type SourceFile,
  type Span,
  type Substitution,
  substitutionsIn,
} from "../api";

export type Use = Substitution & Span;

/** The variables that `clusterctl generate cluster` sets itself, as the start of a field's value. */
const SUPPLIED = /^[ -]*[\w./-]+: +["']?\$\{ ?(?:CLUSTER_NAME|(?:CONTROL_PLANE|WORKER)_MACHINE_COUNT)\b/m;
const ANY_VARIABLE = /^[ -]*[\w./-]+: +["']?\$\{ ?[A-Z]/m;
const TEMPLATE_NAME = /^(?:cluster-template|clusterclass-)/;
const OTHER_ENGINE_FILE = /\.(?:tftpl|tpl|j2|jinja2?)$/;
const OTHER_ENGINE = /\.toolkit\.fluxcd\.io|\$\{(?:var|local|each|module)\.|%\{~? *(?:if|for) /;

/** Other tools read `${...}` too, by other rules, and in a plain manifest it belongs to a shell. */
export function isClusterctlTemplate({
  path,
  text,
  manifests,
}: Pick<SourceFile, "path" | "text" | "manifests">): boolean {
  if (!text.includes("${") || OTHER_ENGINE_FILE.test(path) || OTHER_ENGINE.test(text)) return false;
  const ours = manifests.filter(isClusterApiObject);
  if (TEMPLATE_NAME.test(basename(path))) return ours.some(({ document }) => ANY_VARIABLE.test(document.text));
  return ours.some(({ name }) => name?.includes("${")) && SUPPLIED.test(text);
}

const substitutionsOf = memoizeOn(({ text }: Document) => substitutionsIn(text));

/** The substitutions of a file in order, if it is a clusterctl template. */
export function usesIn(file: SourceFile): Use[] {
  if (!isClusterctlTemplate(file)) return [];
  // Kustomize drops the comments before clusterctl sees them.
  const isKustomized = file.reading.isResource?.(file.path) || file.manifests.some(({ partial }) => partial);
  return file.parts.flatMap(({ document }) =>
    substitutionsOf(document)
      .filter(({ start }) => !isKustomized || !/^\s*#/.test(lineAt(document.text, start)))
      .map((substitution) => ({ ...substitution, path: file.path, document })),
  );
}

export const sourceOf = ({ document, start, end }: Span): string => document.text.slice(start, end);

export const CLUSTERCTL_VARIABLES = "https://cluster-api.sigs.k8s.io/clusterctl/commands/generate-yaml";
