import type { Document } from "./document";
import type { ScalarNode } from "./nodes";
import { type Path, startsWith } from "./path";

/** The object that a value belongs to. */
export interface Source {
  /** The file's path. */
  readonly path: string;
  readonly document: Document;
  /** Where the object sits in its document: not at the root inside a `kind: List`. */
  readonly base: Path;
  /** A patch: what it lacks may come from elsewhere. */
  readonly partial: boolean;
  /** The places that ytt overlays write. */
  readonly overlaid: readonly Path[];
  /**
   * Translates a path from the usual API version to this object's. `opaque` means that the value has another form
   * there, and cannot be read as usual.
   */
  readonly respell?: (usual: Path) => { path: Path; opaque: boolean };
  /** Whether a map or list here means something even when empty. */
  keepsEmpty(path: Path): boolean;
}

/** What the author of a base writes where each overlay is to give the real value. */
const STAND_IN = /^(?:[A-Z_]*|<.*>|\$\(.*\))$|replace|change-?me|placeholder|overlay|overrid|patched|todo/;

export const mayBePatched = ({ partial, overlaid }: Source, path: Path): boolean =>
  partial || overlaid.some((written) => startsWith(written, path) || startsWith(path, written));

export const isStandIn = (source: Source, path: Path, { value }: ScalarNode): boolean =>
  STAND_IN.test(String(value ?? "")) && mayBePatched(source, path);
