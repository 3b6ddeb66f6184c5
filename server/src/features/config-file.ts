import { own } from "../catalog/data";
import { providerIds } from "../catalog/providers";
import { rules } from "../rules";
import { spanOf, valueAt } from "../syntax/location";
import type { Value } from "../syntax/value";
import type { SourceFile } from "../workspace/index/source-file";
import { configSchema } from "../workspace/settings/config";
import { namedChecksOf } from "./checks";
import { MARKER, type Site } from "./completion/site";
import type { Suggestion } from "./completion/suggestion";
import { rootOf } from "./config-findings";
import { explainId } from "./rule-page";
import { knownVersions } from "./versions";

function describe([key, ruleId]: Value["path"]): string | undefined {
  const described = key === "rules" ? explainId(rules, String(ruleId)) : undefined;
  return described ?? own(configSchema().properties, String(key))?.description;
}

export function configHover(
  file: SourceFile,
  offset: number,
): { markdown?: string; start: number; end: number } | undefined {
  const root = rootOf(file);
  const found = root && valueAt(root, offset);
  return found && { ...spanOf(found.value, found), markdown: describe(found.value.path) };
}

function valuesFor([key, id]: Value["path"]): string[] {
  if (key === "rules") return id === undefined ? [] : ["error", "warning", "info", "off"];
  if (key === "baseline") return ["HEAD", "origin/main", "none"];
  return knownVersions(String(key), String(id)).map((version) => `"${version}"`);
}

const allIds = (): string[] => rules.flatMap((rule) => [rule, ...namedChecksOf(rule)].map(({ id }) => id));

function keysUnder(setting: string): string[] {
  if (setting === "rules") return allIds();
  return setting === "providers" ? providerIds() : [];
}

export function configSuggestions({ value, on, hasColon, isQuoted }: Site): Suggestion[] {
  if (on === "value") {
    return valuesFor(value.path).map((text) => {
      const label = text.replaceAll('"', "");
      return { label, kind: "value", snippet: isQuoted ? label : text };
    });
  }
  const holder = value.path.filter((step) => step !== MARKER);
  const keys = holder.length === 0 ? Object.keys(configSchema().properties) : keysUnder(holder.join());
  const tails: Record<string, string> = { object: ":\n  $0", array: ":\n- $0" };
  return keys
    .filter((key) => !value.parent?.child(key).isWritten)
    .map((key) => ({
      label: key,
      kind: "key",
      snippet: hasColon ? key : key + (tails[own(configSchema().properties, key)?.type ?? ""] ?? ": $0"),
      documentation: () => describe([...holder, key]) ?? "",
    }));
}
