import { asRecord } from "../../syntax/loose";
import type { Path } from "../../syntax/path";

/** Which objects an overlay is for. What is left out matches all. */
export interface Selector {
  kind?: string;
  name?: string;
}

/** What an overlay writes into the objects that it selects. The empty path stands for anything. */
export interface Change extends Selector {
  paths: Path[];
}

export function leavesOf(data: unknown, path: string[]): Path[] {
  const entries = Object.entries(asRecord(data));
  if (entries.length === 0 || entries.some(([key]) => key.startsWith("$"))) return [path];
  return entries.flatMap(([key, value]) => leavesOf(value, [...path, key]));
}

export const selects = ({ kind, name }: Selector, object: Selector): boolean =>
  (kind === undefined || kind === object.kind) && (name === undefined || name.includes(object.name ?? ""));
