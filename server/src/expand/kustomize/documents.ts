import { splitDocuments } from "../../syntax/split";
import { type ReadProblem, readTraced, type Traced, TracedText, tracedScalar, tracedUnknown } from "../traced";
import { childrenOf, withScalars } from "./data";

const MOST_KEPT_FILES = 2000;
const HEAD = /^(?:apiVersion|kind|metadata):.*(?:\r?\n(?:[ \t#].*|(?=\r?\n)))*\r?\n?/gm;
const DATE = /^\d{4}-\d\d-\d\d$/;
const TEMPLATE_TAG = /\{[{%]/;

/** One document of a file, parsed when it is first asked for. */
export class LazyDocument {
  private whole: { documents: Traced[]; problems: ReadProblem[] } | undefined;
  private head: { value: Traced | undefined } | undefined;

  constructor(readonly source: TracedText) {}

  /** Typed as in a kustomization or a JSON patch, where `yes` is a boolean. Shared, so never change it. */
  get read(): { documents: Traced[]; problems: ReadProblem[] } {
    this.whole ??= readTraced(this.source);
    return this.whole;
  }

  /** Whether something must render it before kustomize can read it. */
  get isTemplate(): boolean {
    const { text } = this.source;
    return TEMPLATE_TAG.test(text) && (this.read.problems.length > 0 || this.read.documents.some(this.holdsTag));
  }

  /** A tag without quotes reads as a map. */
  private readonly holdsTag = (value: Traced): boolean => {
    if (value.kind !== "map" || !value.trace) return childrenOf(value).some(this.holdsTag);
    const start = value.trace.origin.start - (this.source.segments[0]?.trace.origin.start ?? 0);
    return TEMPLATE_TAG.test(this.source.text.slice(start, start + 2)) || childrenOf(value).some(this.holdsTag);
  };

  /** Only `apiVersion`, `kind` and `metadata`, if they can be read without the rest. */
  get header(): Traced | undefined {
    if (!this.head) {
      const { source } = this;
      const parts = [...source.text.matchAll(HEAD)].map((match) =>
        source.slice(match.index, match.index + match[0].length),
      );
      const cut = TracedText.concat(parts);
      const isEnough = parts.length === 3 && !TEMPLATE_TAG.test(cut.text) && !/^kind:.*List\b/m.test(cut.text);
      this.head = { value: isEnough ? readTraced(cut).documents[0] : undefined };
    }
    return this.head.value;
  }
}

export function documentsOf(source: TracedText): LazyDocument[] {
  let end = 0;
  return splitDocuments(source.text).map(({ length }) => {
    end += length;
    return new LazyDocument(source.slice(end - length, end));
  });
}

const kept = new Map<string, Array<{ text: string; documents: LazyDocument[] }>>();

/** Overlays share their bases, so the present and the baseline's version of each file are parsed once. */
export function documentsOfFile(path: string, text: string): LazyDocument[] {
  const versions = kept.get(path) ?? [];
  const found = versions.find((version) => version.text === text) ?? {
    text,
    documents: documentsOf(TracedText.ofFile(path, text)),
  };
  kept.delete(path);
  kept.set(path, [found, ...versions.filter((version) => version !== found)].slice(0, 2));
  if (kept.size > MOST_KEPT_FILES) kept.delete(kept.keys().next().value as string);
  return found.documents;
}

/** A copy, typed as kustomize reads objects and merge patches: only `true` and `false` are booleans, and a date is a time. */
export const asObject = (document: Traced): Traced =>
  withScalars(document, (scalar) => {
    const { value, spelling = "", trace } = scalar;
    if (typeof value === "boolean" && !/^(?:true|false)$|^!/i.test(spelling)) {
      return spelling.startsWith("*") ? tracedUnknown(spelling, trace) : tracedScalar(spelling, trace);
    }
    const isBare = typeof value === "string" && trace && trace.origin.end - trace.origin.start === value.length;
    return isBare && DATE.test(value) ? tracedScalar(`${value}T00:00:00Z`, trace) : scalar;
  });
