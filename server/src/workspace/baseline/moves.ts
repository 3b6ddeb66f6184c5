import { lineBreakOf } from "../../syntax/text";
import type { Manifest } from "../index/manifest";
import { SourceFile } from "../index/source-file";
import type { Workspace } from "../workspace";
import { identityOf } from "./baseline";

/** A file that is not as it was at the baseline. */
interface Difference {
  before: SourceFile;
  /** The objects that it no longer holds. */
  left: Set<Manifest>;
  isInView: boolean;
}

function missingFrom(file: SourceFile, manifests: Manifest[]): Manifest[] {
  const held = new Set(file.manifests.map(identityOf));
  return manifests.filter((manifest) => !held.has(identityOf(manifest)));
}

/** Git may keep other line ends than it checks out. */
export function withLineEndsOf(model: string, text: string): string {
  return text === model || lineBreakOf(text) === lineBreakOf(model)
    ? text
    : text.replaceAll(/\r?\n/g, lineBreakOf(model));
}

/**
 * Follows objects that moved between files. Only part of a repository may be in view, so objects that moved out of view
 * are cut from the baseline. Otherwise they would look deleted.
 */
export class Moves {
  private readonly differences = new Map<string, Difference>();
  private readonly cameIntoView = new Set<string>();
  private readonly cameElsewhere = new Set<string>();

  constructor(private readonly workspace: Workspace) {}

  compare(path: string, earlierText: string, text: string): void {
    if (earlierText === text) return;
    const { reading, baseline } = this.workspace;
    const inView = this.workspace.file(path);
    const now = inView ?? new SourceFile(path, text, reading);
    const before = new SourceFile(path, earlierText, reading, baseline.files.get(path) ?? now);
    const arrivals = inView ? this.cameIntoView : this.cameElsewhere;
    for (const manifest of missingFrom(before, now.manifests)) arrivals.add(identityOf(manifest));
    this.differences.set(path, { before, left: new Set(missingFrom(now, before.manifests)), isInView: !!inView });
  }

  /** Whether some object has left its file and is in none of the files compared so far. */
  get hasLost(): boolean {
    const isFound = (identity: string): boolean => this.cameIntoView.has(identity) || this.cameElsewhere.has(identity);
    return [...this.differences.values()].some(({ left }) => ![...left].map(identityOf).every(isFound));
  }

  /** The part of a file's baseline that concerns the view. Undefined if the file has not changed. */
  baselineOf(path: string, seesLosses: boolean): string | undefined {
    const difference = this.differences.get(path);
    if (!difference) return undefined;
    const { before, left, isInView } = difference;
    const concernsView = (manifest: Manifest): boolean => {
      if (!left.has(manifest)) return isInView;
      const identity = identityOf(manifest);
      return this.cameIntoView.has(identity) || (seesLosses && !this.cameElsewhere.has(identity));
    };
    return before.parts
      .filter(({ manifests }) => (manifests.length === 0 ? isInView : manifests.some(concernsView)))
      .map(({ document }) => document.text)
      .join("");
  }
}
