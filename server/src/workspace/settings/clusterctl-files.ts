import { basename, join } from "node:path";
import { isMap, isSeq, parseDocument } from "yaml";
import { LIMITS } from "../../base/limits";
import { minorOf } from "../../base/minors";
import { foldersAbove } from "../../base/nearness";
import type { ProviderName } from "../../catalog/providers";
import { type Host, unlessUnreadable } from "../../host/host";
import type { Pin } from "./version-files";

const NAMES = ["clusterctl.yaml", "clusterctl.yml", ".cluster-api/clusterctl.yaml"];

export const mayBeClusterctlFile = (path: string): boolean => NAMES.includes(basename(path));

interface Listed extends Pin {
  name: unknown;
  type: unknown;
}

/** In each form of address that clusterctl takes, the version is the folder that holds the components. */
function listedIn(origin: string, text: string | undefined): Listed[] {
  if (text === undefined || text.length > LIMITS.configSize) return [];
  const providers = parseDocument(text, { schema: "failsafe" }).get("providers");
  return (isSeq(providers) ? providers.items.filter(isMap) : []).flatMap((entry) => {
    const version = String(entry.get("url")).split("/").at(-2) ?? "";
    return minorOf(version) ? { name: entry.get("name"), type: entry.get("type"), version, origin } : [];
  });
}

/** The releases that clusterctl's config files name. A folder is looked at only once a provider's object asks. */
export class ClusterctlFiles {
  private readonly byFolder = new Map<string, Listed[]>();

  constructor(private readonly host: Host) {}

  /** From the nearest folder above `path` whose file names a release of the provider. */
  pinsFor(path: string, { name, types }: ProviderName): Pin[] {
    const isMeant = (listed: Listed): boolean =>
      listed.name === name && types.some((type) => listed.type === `${type}Provider`);
    for (const folder of foldersAbove(path)) {
      const listed = this.byFolder.get(folder) ?? this.read(folder);
      this.byFolder.set(folder, listed);
      if (listed.some(isMeant)) return listed.filter(isMeant);
    }
    return [];
  }

  hasChangedIn(folder: string): boolean {
    const known = this.byFolder.get(folder);
    return known !== undefined && JSON.stringify(known) !== JSON.stringify(this.read(folder));
  }

  forget(): void {
    this.byFolder.clear();
  }

  private read(folder: string): Listed[] {
    const textOf = (name: string): string | undefined => unlessUnreadable(() => this.host.readText(join(folder, name)));
    return NAMES.flatMap((name) => listedIn(name, textOf(name)));
  }
}
