import { join } from "node:path";
import { minorOf } from "../../base/minors";
import type { Host } from "../../host/host";

/** A version that the user named, and where. */
export interface Pin {
  version: string;
  origin: string;
}

export interface ToolPins {
  kops?: Pin;
  clusterApi?: Pin;
}

type Reader = (text: string, tool: string) => string | undefined;

const fromToolVersions: Reader = (text, tool) => new RegExp(String.raw`^\s*${tool}\s+(\S+)`, "m").exec(text)?.[1];

const fromMise: Reader = (text, tool) => {
  const { parse, TomlError } = require("smol-toml") as typeof import("smol-toml");
  try {
    // A tool may carry its backend, as in "aqua:kubernetes/kops".
    const entry = Object.entries(parse(text).tools ?? {}).find(([name]) => name.split(/[:/]/).at(-1) === tool)?.[1];
    const [first] = [entry as unknown].flat();
    const version = typeof first === "object" ? (first as { version?: unknown }).version : first;
    return typeof version === "string" ? version : undefined;
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
};

const READERS: Record<string, Reader> = {
  ".tool-versions": fromToolVersions,
  "mise.toml": fromMise,
  ".mise.toml": fromMise,
  ".kops-version": (text, tool) => (tool === "kops" ? text.trim() : undefined),
};

export const VERSION_FILES = Object.keys(READERS);

/** What the version managers' files in one folder say. */
export function pinsIn(host: Host, folder: string): ToolPins {
  const files = Object.entries(READERS).map(([origin, read]) => ({
    origin,
    read,
    text: host.readText(join(folder, origin)),
  }));
  const pinOf = (tool: string): Pin | undefined =>
    files
      .map(({ origin, read, text }) => ({ origin, version: (text && read(text, tool)) ?? "" }))
      .find(({ version }) => minorOf(version));
  return { kops: pinOf("kops"), clusterApi: pinOf("clusterctl") };
}
