import { minorOf } from "../../base/minors";
import { providerIds } from "../../catalog/providers";
import { directivesOf } from "../../syntax/directives";
import type { SourceFile } from "../index/source-file";
import type { Pin, ToolPins } from "./version-files";

export interface Pins extends ToolPins {
  kubernetes?: Pin;
  /** By the provider's id. */
  providers?: Record<string, Pin>;
}

const COMMENT_KEYS = { kops: "kops", "cluster-api": "clusterApi", kubernetes: "kubernetes" } as const;

/** What may stand before the `=` of a version in a comment. */
export const pinnableNames = (): string[] => [...Object.keys(COMMENT_KEYS), ...providerIds()];

const pinsOfFile = new WeakMap<SourceFile, Pins>();

/** The versions that `# cluster-yaml: kops=1.33` comments give for a file. */
function commentPins(file: SourceFile | undefined): Pins {
  const known = file && pinsOfFile.get(file);
  if (known) return known;
  const pins: Pins = {};
  if (file) pinsOfFile.set(file, pins);
  for (const word of file?.parts.flatMap(({ document }) => directivesOf(document).flatMap(({ words }) => words)) ??
    []) {
    const [tool = "", version = ""] = word.split("=");
    if (!minorOf(version)) continue;
    const pin = { version, origin: "a comment in the file" };
    if (Object.hasOwn(COMMENT_KEYS, tool)) pins[COMMENT_KEYS[tool as keyof typeof COMMENT_KEYS]] ??= pin;
    else if (providerIds().includes(tool)) pins.providers = { [tool]: pin, ...pins.providers };
  }
  return pins;
}

/**
 * The versions that the user states for a file. Flags outrank its comments, which outrank the comments of `fallback`.
 */
export function statedFor(file: SourceFile | undefined, flags: Pins, fallback?: SourceFile): Pins {
  const [own, other] = [commentPins(file), commentPins(fallback)];
  return {
    kops: flags.kops ?? own.kops ?? other.kops,
    clusterApi: flags.clusterApi ?? own.clusterApi ?? other.clusterApi,
    kubernetes: flags.kubernetes ?? own.kubernetes ?? other.kubernetes,
    providers: { ...other.providers, ...own.providers, ...flags.providers },
  };
}
