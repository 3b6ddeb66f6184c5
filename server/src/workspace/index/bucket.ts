import { foldersAbove, isWithin } from "../../base/nearness";
import type { Manifest } from "./manifest";

/** Up to this size, looking at every member is quicker than sorting them by place. */
const FEW = 32;

/** The objects under one key of the index. A thousand clusters may all use the same names, so it is asked by place. */
export class Bucket {
  revision = 0;
  private byPlace: Map<string, Set<Manifest>> | undefined;

  constructor(
    /** The one index that may change it. Copies of that index share it until they need to. */
    readonly owner: object,
    readonly members = new Set<Manifest>(),
  ) {}

  file(manifest: Manifest, action: "add" | "delete"): void {
    this.members[action](manifest);
    this.place(manifest, action);
  }

  /** The members in a file, or under a folder. */
  within(place: string): Manifest[] {
    if (this.members.size <= FEW) return [...this.members].filter(({ path }) => isWithin(path, place));
    if (!this.byPlace) {
      this.byPlace = new Map();
      for (const member of this.members) this.place(member, "add");
    }
    return [...(this.byPlace.get(place) ?? [])];
  }

  private place(manifest: Manifest, action: "add" | "delete"): void {
    if (!this.byPlace) return;
    for (const place of [manifest.path, ...foldersAbove(manifest.path)]) {
      const members = this.byPlace.get(place) ?? new Set();
      members[action](manifest);
      this.byPlace.set(place, members);
    }
  }
}
