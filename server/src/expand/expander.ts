import type { Document } from "../syntax/document";
import type { Manifest } from "../workspace/index/manifest";
import type { View } from "../workspace/index/view";
import type { Severity } from "../workspace/settings/config";
import type { Sources } from "../workspace/sources/sources";
import type { KeyUse } from "./go-template";
import { type Origin, type Trace, TracedText } from "./traced";

/** Something wrong with a source itself, found while expanding it. */
export interface Problem {
  /** The id of a rule under `rules/expansion/`. */
  rule: string;
  at: Trace;
  /** It quotes no value: nothing says which of them are secret. */
  message: string;
  /** By default, the rule's. */
  severity?: Severity;
  fix?: { title: string; at: Origin; text: string };
}

/** What a source expands to. */
export interface Expansion {
  /** The objects, as YAML documents. */
  text: TracedText;
  /** What a chart prints besides, of kinds that no rule reads. */
  otherKinds?: string[];
  /** The files whose objects these stand in for. A file that is left out is checked as it is written. */
  replaces: string[];
  problems: Problem[];
  /** Some of the source could not be followed, so no edit to what it reads can be shown to be safe. */
  isPartial?: boolean;
  /** A class names templates that are not in view, so their objects are left out. */
  lacksTemplates?: boolean;
  /** The templates that these objects are completed from. What a cluster gets from them is judged here. */
  completes?: Document[];
  /** No real input was in view, so no finding is more than a warning. */
  isGuess?: boolean;
  /**
   * Whether a chart's user may still supply a field that is missing in this file. If so, it is reported only where the
   * text as written lacks it too.
   */
  mayBeAddedIn?: (path: string) => boolean;
  /** The keys of a chart's values that its templates read: where each is read, and where the value that won is written. */
  keyUses?: KeyUse[];
  /** What a ClusterClass made each document for, in order. */
  roles?: Array<string | undefined>;
}

/** What a source gives if it does not expand. It is then checked as text. */
export const unexpanded = (problems: Problem[]): Expansion => ({
  text: TracedText.EMPTY,
  replaces: [],
  problems,
  isPartial: true,
});

/** The problems at which an expansion, or a part of it, stopped. */
export const stopsIn = ({ problems }: Expansion): Problem[] =>
  problems.filter(({ rule }) => rule === "expansion/failed" || rule === "expansion/not-checked");

/** One thing that gets applied: an overlay, or a template with one set of values. */
export interface Unit<Recipe = unknown> {
  /** The file that starts it, whose folder decides which settings hold. */
  anchor: string;
  /** Tells it from the other units of that file, and is the same at the baseline. */
  name: string;
  /** For messages, where the place of a finding does not say which unit it is about: `the overlay prod`. */
  title?: string;
  /** The pairing of template and values is a guess, so no finding is more than a warning. */
  isGuess?: boolean;
  /** The anchor holds an object of Flux or Argo CD that applies it. */
  isDeployed?: boolean;
  /** All that `expand` needs besides the files, as JSON data. */
  recipe: Recipe;
}

/** Both methods read only through `sources`, and run again only when something that they read has changed. */
export interface FileExpander<Recipe = unknown> {
  discover(sources: Sources): Array<Unit<Recipe>>;
  expand(recipe: Recipe, sources: Sources): Expansion;
}

/** Makes objects from other objects, which may themselves have been expanded from files. */
export interface ObjectExpander {
  /** The kinds of object that may start an expansion. */
  kinds: string[];
  /** All that the expansion reads, the subject first. Undefined if this object starts none. */
  inputsOf(view: View, subject: Manifest): Manifest[] | undefined;
  /** Reads the inputs with `tracedObject`. The result is checked on its own, so it holds all that its rules need. */
  expand(inputs: Manifest[]): Expansion;
}
