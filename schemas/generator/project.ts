import { parseAllDocuments } from "yaml";
import { memoize } from "../../server/src/base/memoize";
import { compareMinors, type Minor, minorOf } from "../../server/src/base/minors";
import type { Project, StoredKind, StoredProject } from "../../server/src/catalog/kinds";
import { type CustomResourceDefinition, type DefinedKind, kindsFromCrd } from "../../server/src/catalog/openapi";
import { typesAt } from "../../server/src/catalog/places";
import { v1alpha3Paths } from "../../server/src/catalog/spellings";
import { type History, merged, newHistory, record } from "./history";
import { asKopsDecodes, asV1alpha3 } from "./kops";
import type { CrdReader, ProjectSource } from "./sources";
import { TypeStore } from "./store";

interface KindHistory extends Pick<StoredKind, "unservedSince" | "deprecatedSince"> {
  history: History;
}

const releaseOf = (tag: string): Minor => minorOf(tag) ?? tag;

async function readKinds(id: string, source: ProjectSource, tag: string, read: CrdReader): Promise<DefinedKind[]> {
  const files = Object.entries(source.releases[tag] ?? {}).flatMap(([folder, names]) =>
    names.map((name) => read({ project: id, repository: source.repository, tag, folder, name })),
  );
  return (await Promise.all(files))
    .flatMap((text) => parseAllDocuments(text).map((document) => document.toJS() as CustomResourceDefinition | null))
    .flatMap((crd) => (crd ? kindsFromCrd(crd) : []))
    .filter(({ apiVersion }) => id !== "kops" || apiVersion.endsWith("/v1alpha2"));
}

async function readHistories(
  id: string,
  source: ProjectSource,
  tags: string[],
  read: CrdReader,
): Promise<Map<string, KindHistory>> {
  const kinds = new Map<string, KindHistory>();
  const fieldsOfType = memoize((_type: string) => new Map<string, History>());
  for (const tag of tags) {
    const release = releaseOf(tag);
    for (const { apiVersion, kind, served, deprecated, shape } of await readKinds(id, source, tag, read)) {
      const key = `${apiVersion} ${kind}`;
      const entry = kinds.get(key) ?? { history: newHistory() };
      kinds.set(key, entry);
      entry.unservedSince = served ? undefined : (entry.unservedSince ?? release);
      entry.deprecatedSince = deprecated ? (entry.deprecatedSince ?? release) : undefined;
      // Only kOps's places are Go types, with the same fields wherever they stand.
      record(entry.history, release, shape, (pattern) => {
        const [type] = id === "kops" ? typesAt(id, { kind, pattern }) : [];
        return type ? fieldsOfType(type) : undefined;
      });
    }
  }
  return kinds;
}

export async function generateProject(
  id: string,
  source: ProjectSource,
  read: CrdReader,
): Promise<{ summary: Project; stored: StoredProject }> {
  const tags = Object.keys(source.releases).sort((a, b) => compareMinors(releaseOf(a), releaseOf(b)));
  const releases = tags.map(releaseOf);
  const store = new TypeStore(id);
  const kinds: StoredProject["kinds"] = {};
  const derived: Array<() => void> = [];
  const histories = [...(await readHistories(id, source, tags, read))];
  // Newest versions first, so that they get the plain type names.
  for (const [key, { history, ...serving }] of histories.sort(([a], [b]) => b.localeCompare(a, "en"))) {
    const [apiVersion = "", kind = ""] = key.split(" ");
    const { since, until, ...fromCrd } = merged(history, releases);
    const root = id === "kops" ? asKopsDecodes(fromCrd, kind) : fromCrd;
    kinds[key] = { since, until, ...serving, root: store.store(root, kind) };
    if (id !== "kops") continue;
    derived.push(() => {
      const moved = v1alpha3Paths(kind).length > 0 ? asV1alpha3(root, kind) : root;
      kinds[`${apiVersion.replace("v1alpha2", "v1alpha3")} ${kind}`] = { since, root: store.store(moved, kind) };
    });
  }
  for (const derive of derived) derive();

  const names: Project["kinds"] = {};
  for (const [apiVersion = "", kind = ""] of Object.keys(kinds)
    .sort()
    .map((key) => key.split(" "))) {
    names[apiVersion] = [...(names[apiVersion] ?? []), kind];
  }
  const summary = { id, title: source.title, docs: source.docs, tag: tags.at(-1) ?? "", releases, kinds: names };
  return { summary, stored: { kinds, types: store.types } };
}
