import type { ErrorObject } from "ajv";
import { parseDocument } from "yaml";
import { describeLimit, LIMITS } from "../../base/limits";
import { once } from "../../base/memoize";
import { closest } from "../../base/similar";
import { idsLike } from "../../catalog/checks";
import { table } from "../../catalog/data";
import { providerIds } from "../../catalog/providers";
import { UserError } from "../../host/host";
import { isRecord } from "../../syntax/loose";
import { formatPath, type Path } from "../../syntax/path";
import { reasonOf } from "../../syntax/yaml-errors";

export const CONFIG_FILES = [".cluster-yaml.yaml", ".cluster-yaml.yml"];

export type Severity = "error" | "warning" | "info";

/** An entry of `renders`: a chart or a `kops toolbox template` template, and what it is rendered with. */
export interface StatedRender {
  source: string;
  /** Later files outrank earlier ones. */
  values?: string[];
  snippets?: string[];
  /** That of the Helm release, or of the kOps cluster. */
  name?: string;
  namespace?: string;
}

/** The keys of `.cluster-yaml.yaml`, and of the editor settings under `clusterYaml.`. */
export interface Config {
  kopsVersion?: string;
  clusterApiVersion?: string;
  kubernetesVersion?: string;
  /** The release in use, by the provider's id. */
  providers?: Record<string, string>;
  /** A git ref, or "none". */
  baseline?: string;
  rules?: Record<string, Severity | "off">;
  exclude?: string[];
  crds?: string[];
  renders?: StatedRender[];
}

interface ConfigProblem {
  message: string;
  path: Path;
  on?: "key";
  /** For text that does not parse. */
  offset?: number;
}

interface ConfigSchema {
  properties: Record<string, { type: string; expected: string; description: string }>;
}

export const configSchema = (): ConfigSchema => table("config");

const validator = once(() => {
  const { Ajv } = require("ajv") as typeof import("ajv");
  return new Ajv({ strict: false, validateSchema: false, meta: false, allErrors: true }).compile(configSchema());
});

function unknownKey(path: string[], what: string, known: Iterable<string>): ConfigProblem {
  const likely = closest(path.at(-1) ?? "", known);
  return {
    path,
    on: "key",
    message: `"${path.join(".")}" is not ${what}.${likely ? ` Did you mean "${likely}"?` : ""}`,
  };
}

function problemOf({ instancePath, keyword, params }: ErrorObject): ConfigProblem {
  const { properties } = configSchema();
  if (keyword === "additionalProperties" && instancePath === "")
    return unknownKey([String(params.additionalProperty)], "a known key", Object.keys(properties));
  const [, ...steps] = instancePath.split("/");
  const path = steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step.replaceAll("~1", "/")));
  const [key] = steps;
  if (!key) return { path, message: "It must be a mapping of keys to values." };
  return { path, message: `${formatPath(path)} is not valid: ${key} must be ${properties[key]?.expected}.` };
}

const isUnset = (value: unknown): boolean =>
  value === null || value === undefined || value === "" || (typeof value === "object" && !Object.keys(value).length);

function withoutUnset(data: unknown): unknown {
  if (isUnset(data)) return {};
  return isRecord(data) ? Object.fromEntries(Object.entries(data).filter(([, value]) => !isUnset(value))) : data;
}

/** A glob becomes a regular expression, whose time grows by a power with each wildcard. */
function slowPattern(pattern: string, index: number): ConfigProblem[] {
  const isSlow = pattern.split("/").some((name) => name.split(/\*+|\+\(/).length - 1 > LIMITS.wildcards);
  return isSlow
    ? [{ path: ["exclude", index], message: `exclude[${index}] passes ${describeLimit("wildcards")}.` }]
    : [];
}

function problemsOf(stated: unknown, ruleIds: readonly string[]): ConfigProblem[] {
  if (isUnset(stated)) return [];
  const validate = validator();
  if (!validate(stated)) return (validate.errors ?? []).map(problemOf);
  const { rules = {}, exclude = [], providers = {} } = stated as Config;
  const unknown = Object.keys(rules).filter((id) => !idsLike(id, ruleIds).includes(id));
  return [
    ...unknown.map((id) => unknownKey(["rules", id], "a rule", idsLike(id, ruleIds))),
    ...Object.keys(providers)
      .filter((id) => !providerIds().includes(id))
      .map((id) => unknownKey(["providers", id], "a bundled provider", providerIds())),
    ...exclude.flatMap(slowPattern),
  ];
}

function read(text: string, ruleIds: readonly string[]): { stated?: unknown; problems: ConfigProblem[] } {
  if (text.length > LIMITS.configSize)
    return { problems: [{ path: [], message: `It passes ${describeLimit("configSize")}.` }] };
  // Every scalar stays a string, so that 1.30 is not 1.3 and `off` is not false.
  const document = parseDocument(text, { schema: "failsafe" });
  const [error] = document.errors;
  if (error) return { problems: [{ path: [], offset: error.pos[0], message: `${reasonOf(error)}.` }] };
  try {
    const stated = withoutUnset(document.toJS());
    return { stated, problems: problemsOf(stated, ruleIds) };
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    return { problems: [{ path: [], message: "An alias has no anchor, or passes the limit of 100 uses." }] };
  }
}

export const configProblemsIn = (text: string, ruleIds: readonly string[]): ConfigProblem[] =>
  read(text, ruleIds).problems;

/** Without the setting at a path or, if it is a map or list, without that one entry. */
function without(stated: Record<string, unknown>, [key = "", entry]: Path): Record<string, unknown> {
  const { [key]: value, ...others } = stated;
  if (entry === undefined || typeof value !== "object" || value === null) return others;
  const kept = Object.entries(value).filter(([name]) => name !== String(entry));
  if (kept.length === Object.keys(value).length) return others;
  return { ...others, [key]: Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept) };
}

/** The entries of the editor's settings that are valid. Each of the others is told, and skipped. */
export function usableConfig(
  data: Record<string, unknown>,
  ruleIds: readonly string[],
  tell: (message: string) => void,
): Config {
  const stated = withoutUnset(data) as Record<string, unknown>;
  const [problem] = problemsOf(stated, ruleIds);
  if (!problem) return stated;
  tell(problem.message);
  return usableConfig(without(stated, problem.path), ruleIds, tell);
}

export function parseConfig(text: string, path: string, ruleIds: readonly string[]): Config {
  const { stated, problems } = read(text, ruleIds);
  if (problems[0]) throw new UserError(`${path}: ${problems[0].message}`);
  return stated as Config;
}
