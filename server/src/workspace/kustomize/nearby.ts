import { dirname, join } from "node:path";
import { type Host, unlessUnreadable } from "../../host/host";
import { isKustomization } from "./kustomization";

const LEVELS_UP = 3;
const LEVELS_DOWN = 2;
/** Keeps the search quick beside a crowded folder, such as the one for temporary files. */
const FOLDERS_PER_SEARCH = 150;

function kustomizationsUnder(host: Host, root: string): string[] {
  const found: string[] = [];
  const pending = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of pending) {
    for (const { name, type } of unlessUnreadable(() => host.list(folder)) ?? []) {
      if (isKustomization(name)) found.push(join(folder, name));
      const isEntered = type === "folder" && depth < LEVELS_DOWN && !name.startsWith(".") && name !== "node_modules";
      if (isEntered && pending.length < FOLDERS_PER_SEARCH)
        pending.push({ folder: join(folder, name), depth: depth + 1 });
    }
  }
  return found;
}

/** Finds the kustomizations in, above and beside a folder, within its repository. No search is made twice. */
export function nearbyFinder(host: Host): (folder: string) => string[] {
  const searched = new Map<string, { isTop: boolean }>();
  return (start) => {
    const found: string[] = [];
    for (let folder = start, level = 0; level <= LEVELS_UP && dirname(folder) !== folder; level++) {
      if (!searched.has(folder)) {
        const marker = join(folder, ".git");
        searched.set(folder, { isTop: unlessUnreadable(() => host.inspect(marker)) !== undefined });
        found.push(...kustomizationsUnder(host, folder));
      }
      if (searched.get(folder)?.isTop) break;
      folder = dirname(folder);
    }
    return found;
  };
}
