import type { ErrorObject } from "ajv";
import { parseDocument } from "yaml";
import { once, table } from "../catalog/data";
import { closest } from "../catalog/similar";
import { UserError } from "./host";

export const CONFIG_FILE = ".cluster-yaml.yaml";

export type Severity = "error" | "warning" | "info";

/** The keys of `.cluster-yaml.yaml`, and of the editor settings under `clusterYaml.`. */
export interface Config {
  kopsVersion?: string;
  clusterApiVersion?: string;
  kubernetesVersion?: string;
  /** A git ref, or "none". */
  baseline?: string;
  rules?: Record<string, Severity | "off">;
  exclude?: string[];
  crds?: string[];
}

interface ConfigSchema {
  properties: Record<string, { expected: string }>;
}

const configSchema = (): ConfigSchema => table("config");

const validator = once(() => {
  const { Ajv } = require("ajv") as typeof import("ajv");
  return new Ajv({ strict: false, validateSchema: false, meta: false }).compile(configSchema());
});

const hint = (word: string, known: Iterable<string>): string => {
  const likely = closest(word, known);
  return likely ? ` Did you mean "${likely}"?` : "";
};

function describe({ instancePath, keyword, params }: ErrorObject): string {
  const { properties } = configSchema();
  const [, key = "", inner] = instancePath.split("/").map((step) => step.replaceAll("~1", "/"));
  if (key) return `"${inner ? `${key}.${inner}` : key}" is not valid: ${key} must be ${properties[key]?.expected}.`;
  if (keyword !== "additionalProperties") return "it must be a mapping of keys to values.";
  const unknown = String(params.additionalProperty);
  return `"${unknown}" is not a known key.${hint(unknown, Object.keys(properties))}`;
}

const isUnset = (value: unknown): boolean =>
  value === null || value === undefined || value === "" || (typeof value === "object" && !Object.keys(value).length);

/** `origin` names where the data came from, for messages. */
export function toConfig(data: unknown, origin: string, ruleIds: readonly string[]): Config {
  const isMapping = typeof data === "object" && data !== null && !Array.isArray(data);
  const stated = isMapping ? Object.fromEntries(Object.entries(data).filter(([, value]) => !isUnset(value))) : data;
  if (isUnset(stated)) return {};
  const validate = validator();
  const [error] = validate(stated) ? [] : (validate.errors ?? []);
  if (error) throw new UserError(`${origin}: ${describe(error)}`);
  const config = stated as Config;
  const unknown = Object.keys(config.rules ?? {}).find((id) => !ruleIds.includes(id));
  if (unknown) throw new UserError(`${origin}: "rules.${unknown}" is not a rule.${hint(unknown, ruleIds)}`);
  return config;
}

export function parseConfig(text: string, path: string, ruleIds: readonly string[]): Config {
  // Every scalar stays a string, so that 1.30 is not 1.3 and `off` is not false.
  const document = parseDocument(text, { schema: "failsafe" });
  const [error] = document.errors;
  if (error) throw new UserError(`${path}:${error.linePos?.[0].line ?? 1}: ${error.message.split(" at line")[0]}.`);
  return toConfig(document.toJS(), path, ruleIds);
}
