import type { Indexes } from "../workspace/index/indexes";
import type { Manifest } from "../workspace/index/manifest";
import type { SourceFile } from "../workspace/index/source-file";
import type { Expansion, Unit } from "./expander";

/** An expansion as a file that rules can check. */
export interface Rendered extends Pick<Unit, "anchor" | "title" | "isGuess"> {
  /** It has the expansion's text, and a path under which nothing is on disk. */
  file: SourceFile;
  /** Where it is indexed, with the same expansion of the baseline. */
  indexes: Indexes;
  expansion: Expansion;
  /** What the same objects expanded to at the baseline, where it is made from objects. */
  earlier?: { expansion: Expansion; inputs: Manifest[] };
  /** The users' files that it was made from. */
  read: ReadonlySet<string>;
  /** The objects that it was made from, where its origins point into those. */
  inputs: Manifest[];
}
