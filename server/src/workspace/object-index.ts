import { dirname } from "node:path";
import { memoizeOn } from "../catalog/memoize";
import { Bucket } from "./bucket";
import type { Manifest, Reading } from "./manifest";
import { referencesOf } from "./references";
import { SourceFile } from "./source-file";

const keys = {
  file: (path: string) => `file ${path}`,
  folder: (path: string) => `folder ${path}`,
  kind: (kind: string) => `kind ${kind}`,
  name: (kind: string, name: string) => `name ${kind} ${name}`,
  twin: ({ kind, name, clusterName }: Manifest) => `twin ${kind} ${name} ${clusterName}`,
  cluster: (name: string) => `cluster ${name}`,
  uses: (kind: string, name: string) => `uses ${kind} ${name}`,
};

function keysOf(manifest: Manifest): string[] {
  const { path, kind, name, clusterName } = manifest;
  return [
    keys.file(path),
    keys.folder(dirname(path)),
    keys.kind(kind),
    keys.twin(manifest),
    ...(name === undefined ? [] : [keys.name(kind, name)]),
    ...(clusterName === undefined ? [] : [keys.cluster(clusterName)]),
    ...referencesOf(manifest).map((reference) => keys.uses(reference.kind, reference.name)),
  ];
}

/** Files and their objects, in buckets that each know when they last changed. */
export class ObjectIndex {
  readonly files = new Map<string, SourceFile>();
  /** Rises with every change to an object. */
  revision = 0;
  private readonly buckets = new Map<string, Bucket>();

  readonly derivationsOf = memoizeOn((query: Query<unknown, never>) =>
    memoizeOn((subject: object) => new Derivation(this, (view) => query(view, subject as never))),
  );

  /** `similar` is another version of the file to take parsed documents from, where the index has none. */
  set(path: string, text: string, reading: Reading, similar?: SourceFile): SourceFile {
    const previous = this.files.get(path);
    if (previous?.text === text && previous.reading === reading) return previous;
    const file = new SourceFile(path, text, reading, previous ?? similar, previous !== undefined);
    this.files.set(path, file);
    this.replace(previous?.manifests ?? [], file.manifests);
    return file;
  }

  delete(path: string): void {
    this.replace(this.files.get(path)?.manifests ?? [], []);
    this.files.delete(path);
  }

  members(key: string, place?: string): Manifest[] {
    const bucket = this.buckets.get(key);
    if (!bucket) return [];
    return place === undefined ? [...bucket.members] : bucket.within(place);
  }

  revisionOf(key: string): number {
    return this.buckets.get(key)?.revision ?? 0;
  }

  private replace(before: Manifest[], after: Manifest[]): void {
    const [old, current] = [new Set(before), new Set(after)];
    for (const manifest of before) if (!current.has(manifest)) this.file(manifest, "delete");
    for (const manifest of after) if (!old.has(manifest)) this.file(manifest, "add");
  }

  private file(manifest: Manifest, action: "add" | "delete"): void {
    this.revision++;
    for (const key of keysOf(manifest)) {
      const bucket = this.buckets.get(key) ?? new Bucket();
      bucket.file(manifest, action);
      bucket.revision = this.revision;
      if (bucket.members.size > 0) this.buckets.set(key, bucket);
      else this.buckets.delete(key);
    }
  }
}

/**
 * A way into an index that remembers what it was asked, so that a result computed through it can be reused until one
 * of the answers changes. Answers come in no fixed order. A `place` narrows one to a file or folder.
 */
export class View {
  private readonly asked: Array<{ key: string; revision: number }> = [];
  private readonly derived: Array<{ derivation: Derivation<unknown>; result: unknown }> = [];

  constructor(private readonly index: ObjectIndex) {}

  get isCurrent(): boolean {
    return (
      this.asked.every(({ key, revision }) => this.index.revisionOf(key) === revision) &&
      this.derived.every(({ derivation, result }) => derivation.result === result)
    );
  }

  /** Answers a query that all views share. This view then depends on the answer alone, not on what led to it. */
  derive<T, Subject extends object>(query: Query<T, Subject>, subject: Subject): T {
    const derivation = this.index.derivationsOf(query)(subject) as Derivation<T>;
    const { result } = derivation;
    if (this.derived.at(-1)?.derivation !== derivation) this.derived.push({ derivation, result });
    return result;
  }

  inFile(path: string): Manifest[] {
    return this.ask(keys.file(path));
  }

  inFolder(path: string): Manifest[] {
    return this.ask(keys.folder(path));
  }

  /** Across the whole workspace, so costly for common kinds. */
  ofKind(kind: string, place?: string): Manifest[] {
    return this.ask(keys.kind(kind), place);
  }

  named(kind: string, name: string, place?: string): Manifest[] {
    return this.ask(keys.name(kind, name), place);
  }

  /** Objects with the same kind, name and cluster name, the given one included. */
  twinsOf(manifest: Manifest, place?: string): Manifest[] {
    return this.ask(keys.twin(manifest), place);
  }

  /** Objects that give this cluster name, whichever cluster of that name they mean. */
  claiming(clusterName: string, place?: string): Manifest[] {
    return this.ask(keys.cluster(clusterName), place);
  }

  /** Objects with a reference to this kind and name, whichever object of that name they mean. */
  mentioning(kind: string, name: string, place?: string): Manifest[] {
    return this.ask(keys.uses(kind, name), place);
  }

  private ask(key: string, place?: string): Manifest[] {
    if (this.asked.at(-1)?.key !== key) this.asked.push({ key, revision: this.index.revisionOf(key) });
    return this.index.members(key, place);
  }
}

/** A question about an object, answered only through the view that it is given. */
export type Query<T, Subject = Manifest> = (view: View, subject: Subject) => T;

/** The answer to a query, worked out again only when something that it read has changed. */
class Derivation<T> {
  private last: { view: View; result: T } | undefined = undefined;
  private checkedAt = -1;

  constructor(
    private readonly index: ObjectIndex,
    private readonly answer: (view: View) => T,
  ) {}

  get result(): T {
    if (!this.last || (this.checkedAt !== this.index.revision && !this.last.view.isCurrent)) {
      const view = new View(this.index);
      this.last = { view, result: this.answer(view) };
    }
    this.checkedAt = this.index.revision;
    return this.last.result;
  }
}
