import { foldersAbove, isWithin } from "../../base/nearness";
import type { Manifest } from "./manifest";

/** Up to this size, filtering all members by path is quicker than grouping them by area. */
const FEW = 32;

/**
 * The objects under one key of the index. A thousand clusters may all use the same names, so a lookup can be narrowed
 * to a file or folder.
 */
export class Bucket {
  revision = 0;
  private byArea: Map<string, Set<Manifest>> | undefined;

  constructor(
    /** The one index that may change it. Copies of that index share it until they need to. */
    readonly owner: object,
    readonly members = new Set<Manifest>(),
  ) {}

  file(manifest: Manifest, action: "add" | "delete"): void {
    this.members[action](manifest);
    this.fileByArea(manifest, action);
  }

  /** The members in a file, or under a folder. */
  within(area: string): Manifest[] {
    if (this.members.size <= FEW) return [...this.members].filter(({ path }) => isWithin(path, area));
    if (!this.byArea) {
      this.byArea = new Map();
      for (const member of this.members) this.fileByArea(member, "add");
    }
    return [...(this.byArea.get(area) ?? [])];
  }

  private fileByArea(manifest: Manifest, action: "add" | "delete"): void {
    if (!this.byArea) return;
    for (const area of [manifest.path, ...foldersAbove(manifest.path)]) {
      const members = this.byArea.get(area) ?? new Set();
      members[action](manifest);
      this.byArea.set(area, members);
    }
  }
}
