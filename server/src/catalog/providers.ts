import { once } from "../base/memoize";
import { addMinors, type Minor } from "../base/minors";
import { own, table } from "./data";
import { isProvider, type Project, projects } from "./kinds";

/** How clusterctl and the operator know a provider. A type, with "Provider" after it, is a kind of the operator. */
export interface ProviderName {
  name: string;
  types: string[];
}

/** How many of a provider's minor releases may be in use where none is named. */
const RECENT = 3;

export const providerIds = once((): string[] => projects().flatMap((it) => (isProvider(it) ? it.id : [])));

export const providerNameOf = (id: string): ProviderName =>
  own(table<Record<string, ProviderName>>("cluster-api/provider-names"), id) ?? { name: id, types: ["Infrastructure"] };

/** The bundled release and those just before it in the same major, oldest first. */
export function recentReleasesOf({ releases }: Pick<Project, "releases">, count = RECENT): Minor[] {
  const bundled = releases.at(-1) as Minor;
  const earlier = Math.min(count - 1, Number(bundled.split(".")[1]));
  return Array.from({ length: earlier + 1 }, (_, index) => addMinors(bundled, index - earlier));
}
