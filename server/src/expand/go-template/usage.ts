import type { Path } from "../../syntax/path";
import type { Origin } from "../traced";
import type { MapValue } from "./values";

/** A key of the input that templates asked for. */
export interface KeyUse {
  /** From the top of the input, with the key last. */
  path: Path;
  /** Whether the map had it. */
  isFound: boolean;
  /** Where the key that was found is written. */
  keyOrigin: Origin | undefined;
  /** The places in templates that asked. */
  places: Set<Origin>;
}

/** What the templates did with their input. It covers only the branches that were taken. */
export class Usage {
  private readonly byMap = new Map<Path, Map<string, KeyUse>>();
  /** The maps whose every key was used, as by `range` or `toYaml`. */
  readonly wholeMaps = new Set<Path>();

  get keys(): KeyUse[] {
    return [...this.byMap.values()].flatMap((uses) => [...uses.values()]);
  }

  noteKey({ inputs, entries }: MapValue, key: string, writtenAt: Origin | undefined): void {
    for (const input of inputs ?? []) {
      const uses = this.byMap.get(input) ?? new Map<string, KeyUse>();
      this.byMap.set(input, uses);
      let use = uses.get(key);
      if (!use) {
        const entry = entries.get(key);
        use = { path: [...input, key], isFound: !!entry, keyOrigin: entry?.keyTrace?.origin, places: new Set() };
        uses.set(key, use);
      }
      if (writtenAt) use.places.add(writtenAt);
    }
  }

  noteWhole({ inputs }: MapValue): void {
    for (const input of inputs ?? []) this.wholeMaps.add(input);
  }
}
