import type { Span } from "../syntax/location";

/** A one-line summary above a place in a file, which opens a list. Editors without lenses get it as a code action. */
export interface Lens {
  at: Span;
  title: string;
  /** The title of its code action, which has to make sense away from the line. */
  actionTitle: string;
  /** What it is about, from one edit to the next. */
  id?: string;
  /** Some text that it depends on does not parse, so the editor should keep showing the previous title. */
  isInterim?: boolean;
  items: Array<{ text: string; at: Span }>;
}
