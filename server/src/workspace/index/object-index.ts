import { dirname } from "node:path";
import { referencesOf } from "../relations/references";
import { Bucket } from "./bucket";
import type { Manifest, Reading } from "./manifest";
import { SourceFile } from "./source-file";

export type Twin = Pick<Manifest, "kind" | "name" | "clusterName">;

/** The names of the buckets. */
export const keys = {
  file: (path: string) => `file ${path}`,
  broken: (path: string) => `broken ${path}`,
  folder: (path: string) => `folder ${path}`,
  kind: (kind: string) => `kind ${kind}`,
  name: (kind: string, name: string) => `name ${kind} ${name}`,
  twin: ({ kind, name, clusterName }: Twin) => `twin ${kind} ${name} ${clusterName}`,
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
  readonly files: Map<string, SourceFile>;
  /** Rises with every change to an object. */
  revision: number;
  private readonly buckets: Map<string, Bucket>;
  /** When each file with a syntax problem, or with text past a limit, came to have one. */
  private readonly brokenSince: Map<string, number>;

  /** A copy is cheap, and holds for as long as its original does not change. */
  constructor(original?: ObjectIndex) {
    this.files = new Map(original?.files);
    this.revision = original?.revision ?? 0;
    this.buckets = new Map(original?.buckets);
    this.brokenSince = new Map(original?.brokenSince);
  }

  /** `similar` is another version of the file to take parsed documents from, where the index has none. */
  set(path: string, text: string, reading: Reading, similar?: SourceFile): SourceFile {
    const previous = this.files.get(path);
    if (previous?.text === text && previous.reading === reading) return previous;
    return this.put(new SourceFile(path, text, reading, previous ?? similar, previous !== undefined));
  }

  /** Takes in a file as it is, which another index may hold too. */
  put(file: SourceFile): SourceFile {
    const { path } = file;
    const previous = this.files.get(path);
    if (previous === file) return file;
    this.files.set(path, file);
    this.replace(previous?.manifests ?? [], file.manifests);
    this.markBroken(
      path,
      file.parts.some(({ document }) => document.problems.length > 0),
    );
    return file;
  }

  delete(path: string): void {
    this.replace(this.files.get(path)?.manifests ?? [], []);
    this.files.delete(path);
    this.markBroken(path, false);
  }

  members(key: string, area?: string): Manifest[] {
    const bucket = this.buckets.get(key);
    if (!bucket) return [];
    return area === undefined ? [...bucket.members] : bucket.within(area);
  }

  revisionOf(key: string): number {
    return this.buckets.get(key)?.revision ?? this.brokenSince.get(key) ?? 0;
  }

  isBroken(path: string): boolean {
    return this.brokenSince.has(keys.broken(path));
  }

  private markBroken(path: string, isBroken: boolean): void {
    if (isBroken === this.isBroken(path)) return;
    this.revision++;
    if (isBroken) this.brokenSince.set(keys.broken(path), this.revision);
    else this.brokenSince.delete(keys.broken(path));
  }

  private replace(before: Manifest[], after: Manifest[]): void {
    const [old, current] = [new Set(before), new Set(after)];
    for (const manifest of before) if (!current.has(manifest)) this.file(manifest, "delete");
    for (const manifest of after) if (!old.has(manifest)) this.file(manifest, "add");
  }

  private file(manifest: Manifest, action: "add" | "delete"): void {
    this.revision++;
    for (const key of keysOf(manifest)) {
      const found = this.buckets.get(key);
      const bucket = found?.owner === this ? found : new Bucket(this, new Set(found?.members));
      bucket.file(manifest, action);
      bucket.revision = this.revision;
      if (bucket.members.size > 0) this.buckets.set(key, bucket);
      else this.buckets.delete(key);
    }
  }
}
