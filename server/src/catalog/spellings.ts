import { memoize } from "../base/memoize";
import { own, table } from "./data";
import type { KindSchema } from "./kinds";

/**
 * Rules and tables use one spelling of each field: v1alpha2 for kOps, v1beta2 for Cluster API.
 * These tables translate to and from the other API versions.
 */
export interface Respelling {
  usual: string;
  written: string;
  /** How the value differs, where it does. */
  differs?: string;
}

export interface Move {
  from: string;
  to?: string;
  alsoTo?: string;
  transform:
    | "move"
    | "remove"
    | "duration-to-seconds"
    | "map-to-name-value-list"
    | "object-ref-to-group-ref"
    | "object-ref-to-template-ref"
    /** Pairs two parents whose children have rows of their own. */
    | "container";
}

interface V1alpha3Path {
  v1alpha2: string;
  v1alpha3: string;
  differs?: "inverted" | "list" | "map" | "provider";
}

type Steps = ReadonlyArray<string | number>;

export const v1beta2Moves = (kind: string): Move[] =>
  own(table<Record<string, Move[]>>("cluster-api/v1beta2-moves"), kind) ?? [];

export const v1alpha3Paths = (kind: string): V1alpha3Path[] =>
  own(table<Record<string, V1alpha3Path[]>>("kops/v1alpha3-paths"), kind) ?? [];

export const v1alpha3Respellings = memoize((kind: string): Respelling[] =>
  v1alpha3Paths(kind).map(({ v1alpha2, v1alpha3, differs }) => ({ usual: v1alpha2, written: v1alpha3, differs })),
);

export const v1beta1Respellings = memoize((kind: string): Respelling[] =>
  v1beta2Moves(kind).flatMap(({ from, to, alsoTo, transform }) =>
    [to, alsoTo].flatMap((usual) =>
      usual ? { usual, written: from, differs: transform === "move" ? undefined : transform } : [],
    ),
  ),
);

/** Undefined where the API version is the usual one. */
export function respellingsOf({ project, apiVersion, kind }: KindSchema): Respelling[] | undefined {
  if (project.id === "kops") return apiVersion.endsWith("/v1alpha3") ? v1alpha3Respellings(kind) : undefined;
  return project.id === "cluster-api" && !apiVersion.endsWith("/v1beta2") ? v1beta1Respellings(kind) : undefined;
}

const stepsOf = memoize((pattern: string) => pattern.replaceAll("[]", ".[]").split("."));

const matches = (step: string, actual: string | number | undefined): boolean =>
  step === actual || (step === "[]" && typeof actual === "number");

/** Rewrites the longest start of a path that a row names. List indexes carry over. */
export function translate(
  path: Steps,
  rows: Respelling[],
  into: "usual" | "written",
): { path: Steps; row?: Respelling } {
  const side = into === "usual" ? "written" : "usual";
  let row: Respelling | undefined;
  let length = 0;
  for (const candidate of rows) {
    const steps = stepsOf(candidate[side]);
    if (steps.length <= length || steps.length > path.length) continue;
    if (steps.every((step, index) => matches(step, path[index]))) [row, length] = [candidate, steps.length];
  }
  if (!row) return { path };
  const indexes = path.filter((step) => typeof step === "number");
  const start = stepsOf(row[into]).map((step) => (step === "[]" ? (indexes.shift() ?? step) : step));
  return { path: [...start, ...path.slice(length)], row };
}
