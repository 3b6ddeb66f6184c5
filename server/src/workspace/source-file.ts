import { groupOf, isOurGroup } from "../catalog/kinds";
import { type Document, parseDocument, unreadDocument } from "../manifest/document";
import { LIMITS, type Limit, LimitPassed, limitPassedBy } from "../manifest/limits";
import { splitDocuments } from "../manifest/split";
import { countUpTo, detached, LineIndex } from "../manifest/text";
import { type Manifest, manifestsIn, type Reading } from "./manifest";

export interface Part {
  document: Document;
  manifests: Manifest[];
}

const NAMED_GROUP = /apiVersion["']?[ \t]*:[ \t]*["']?([\w.-]+\/)/g;
const TOP_LEVEL_GROUP = new RegExp(`^(?:- )?["']?${NAMED_GROUP.source}`, "gm");
const NEIGHBOUR_KIND = /kind["']?[ \t]*:[ \t]*["']?StorageClass\b/;

function namesOurGroup(text: string, pattern: RegExp): boolean {
  for (const [, start = ""] of text.matchAll(pattern)) if (isOurGroup(groupOf(start))) return true;
  return false;
}

/** A cheap test that spares other YAML from being parsed. */
export const mayConcernUs = (text: string): boolean => namesOurGroup(text, NAMED_GROUP) || NEIGHBOUR_KIND.test(text);

/** For text that cannot be parsed: whether it has an object of ours, rather than a mention of one. */
export const looksOurs = (text: string): boolean =>
  namesOurGroup(text, /^(?:---\s+)?\{\s*["\w]/.test(text) ? NAMED_GROUP : TOP_LEVEL_GROUP);

/** A provider's components file is mostly CRDs. They are large, and are parsed elsewhere if a document needs them. */
const documentOf = (text: string): Document =>
  /^(?:kind: |\{"kind":")CustomResourceDefinition\b/m.test(text) ? unreadDocument(text) : parseDocument(text);

/** One version of a file. Documents whose text is that of the previous version are taken over, not parsed again. */
export class SourceFile {
  readonly parts: Part[] = [];
  readonly manifests: Manifest[];
  private readonly starts: number[] = [];
  private startsByDocument: Map<Document, number> | undefined;
  private lineIndex: LineIndex | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly reading: Reading,
    previous?: SourceFile,
    /** False where the previous version is in another index, since an object belongs to one state of the workspace. */
    sharesObjects = true,
  ) {
    const passed = limitPassedBy(text);
    const pieces = !passed && mayConcernUs(text) ? splitDocuments(text) : [];
    if (passed) this.leaveUnread(0, passed);
    else if (pieces.length > LIMITS.documents) this.leaveUnread(0, "documents");
    else this.read(pieces, previous, sharesObjects);
    this.manifests = this.parts.flatMap(({ manifests }) => manifests);
  }

  private leaveUnread(start: number, limit: Limit): void {
    this.parts.push({ document: unreadDocument(this.text.slice(start), new LimitPassed(limit)), manifests: [] });
    this.starts.push(start);
  }

  private read(pieces: string[], previous: SourceFile | undefined, sharesObjects: boolean): void {
    const { path, reading } = this;
    const known = new Map<string, Part>();
    // Most pieces are where they were, and comparing strings is cheaper than hashing them.
    previous?.parts.forEach((part, index) => {
      if (part.document.text !== pieces[index]) known.set(part.document.text, part);
    });
    let start = 0;
    let tokens = 0;
    for (const [index, piece] of pieces.entries()) {
      if (tokens > LIMITS.fileTokens) return this.leaveUnread(start, "fileTokens");
      const unmoved = previous?.parts[index];
      const earlier = unmoved?.document.text === piece ? unmoved : known.get(piece);
      if (earlier !== unmoved) known.delete(piece);
      const document = earlier?.document ?? documentOf(detached(piece));
      const isCurrent = earlier && sharesObjects && previous?.reading === reading;
      this.parts.push(isCurrent ? earlier : { document, manifests: manifestsIn(path, document, reading) });
      this.starts.push(start);
      start += piece.length;
      tokens += document.tokens;
    }
  }

  /** Whether it holds a kOps or Cluster API object, even one too broken to read. */
  get isOurs(): boolean {
    return (
      this.manifests.some(({ isOurs }) => isOurs) ||
      this.parts.some(({ document }) => document.problems.length > 0 && looksOurs(document.text))
    );
  }

  get lines(): LineIndex {
    this.lineIndex ??= new LineIndex(this.text);
    return this.lineIndex;
  }

  startOf(document: Document): number {
    this.startsByDocument ??= new Map(this.parts.map((part, index) => [part.document, this.starts[index] ?? 0]));
    return this.startsByDocument.get(document) ?? 0;
  }

  partAt(offset: number): (Part & { start: number }) | undefined {
    const index = countUpTo(this.starts, offset) - 1;
    const part = this.parts[index];
    return part && { ...part, start: this.starts[index] ?? 0 };
  }
}
