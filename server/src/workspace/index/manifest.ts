import { memoizeOn } from "../../base/memoize";
import { own, table } from "../../catalog/data";
import { tableNamesAt } from "../../catalog/field-tables";
import { groupOf, isOurGroup, isProvider, type KindSchema, KOPS_GROUP } from "../../catalog/kinds";
import { respellingsOf, translate } from "../../catalog/spellings";
import { textOf } from "../../syntax/data";
import type { Document } from "../../syntax/document";
import { isJson } from "../../syntax/edits/held-entry";
import { type CollectionNode, entriesAlong, isNull, isPatchDirective, type Node } from "../../syntax/nodes";
import type { Path } from "../../syntax/path";
import type { Source } from "../../syntax/source";
import { Value } from "../../syntax/value";

/** What decides how a file's objects are read, besides their text. */
export interface Reading {
  schemaFor(apiVersion: string, kind: string, path: string): KindSchema | undefined;
  isPatch(path: string): boolean;
  /** The file is what an expansion made, and nobody wrote it. */
  isExpanded?: true;
  /** Whether a kustomization lists the file among its resources. */
  isResource?(path: string): boolean;
  /** Whether a kustomize overlay may change the file's objects. */
  isBase?(path: string): boolean;
  /** What ytt overlays write into an object of the file. */
  overlaidIn(path: string, object: { kind: string; name: string | undefined }): Path[];
}

export const KOPS_CLUSTER_LABEL = "kops.k8s.io/cluster";
export const CLUSTER_API_CLUSTER_LABEL = "cluster.x-k8s.io/cluster-name";

const holdsPatchDirective = (node: Node): boolean =>
  node.kind !== "scalar" &&
  node.entries.some((entry) => isPatchDirective(entry) || (!entry.borrowed && holdsPatchDirective(entry.node)));

/** A step of a Chainsaw test matches or patches an object, so it states only some fields. */
const isChainsawStep = ({ placeholders, text }: Document): boolean =>
  placeholders.some(({ syntax, start }) => syntax === "stand-in" && text[start] === "(");

function textAt(document: Document, root: Node, path: Path): string | undefined {
  const node = entriesAlong(root, path)[path.length - 1]?.node;
  return node?.kind === "scalar" && !isNull(node) ? textOf(document.text, node) : undefined;
}

const respellerOf = memoizeOn((schema: KindSchema): Source["respell"] => {
  const rows = respellingsOf(schema);
  if (!rows?.length) return undefined;
  const isKops = schema.project.id === "kops";
  return (usual) => {
    const { path, row } = translate(usual, rows, "written");
    return { path, opaque: isKops && row?.differs !== undefined && row.differs !== "provider" };
  };
});

/** What decides which rules apply to an object. */
export type ObjectType = Pick<Manifest, "apiVersion" | "group" | "kind" | "schema" | "isOurs" | "isKops">;

/** One object. It lives as long as its document's text is unchanged, so results can be cached on it. */
export class Manifest implements Source {
  readonly apiVersion: string;
  readonly group: string;
  /** Other objects are indexed for rules to look at, but never judged. */
  readonly isOurs: boolean;
  readonly isKops: boolean;
  readonly kind: string;
  /** Names keep their placeholders, so that two made from the same ones still match. */
  readonly name: string | undefined;
  readonly namespace: string | undefined;
  /** For messages: `InstanceGroup "nodes"`. */
  readonly title: string;
  /** The cluster that it is, or says that it belongs to. */
  readonly clusterName: string | undefined;
  readonly schema: KindSchema | undefined;
  readonly partial: boolean;
  readonly overlaid: Path[];
  /** What gets applied may differ from it, through a kustomize or ytt overlay. */
  readonly isOverlaid: boolean;
  readonly respell: Source["respell"];
  readonly root: Value;

  constructor(
    readonly path: string,
    readonly document: Document,
    readonly base: Path,
    node: Node,
    reading: Reading,
  ) {
    const read = (...steps: string[]): string | undefined => textAt(document, node, steps);
    this.apiVersion = read("apiVersion") ?? "";
    this.group = groupOf(this.apiVersion);
    this.isOurs = isOurGroup(this.group);
    this.isKops = this.group === KOPS_GROUP;
    this.kind = read("kind") ?? "";
    this.name = read("metadata", "name");
    this.title = this.name === undefined ? this.kind : `${this.kind} ${JSON.stringify(this.name)}`;
    this.namespace = read("metadata", "namespace");
    const label = read("metadata", "labels", this.isKops ? KOPS_CLUSTER_LABEL : CLUSTER_API_CLUSTER_LABEL);
    this.clusterName = this.kind === "Cluster" ? this.name : (read("spec", "clusterName") ?? label);
    this.schema = reading.schemaFor(this.apiVersion, this.kind, path);
    this.partial =
      reading.isPatch(path) ||
      isChainsawStep(document) ||
      (document.text.includes("$patch") && holdsPatchDirective(node));
    this.overlaid = reading.overlaidIn(path, this);
    this.isOverlaid = this.overlaid.length > 0 || reading.isBase?.(path) === true;
    this.respell = this.schema && respellerOf(this.schema);
    this.root = Value.root(this, node);
  }

  get(path: string | Path): Value {
    return this.root.get(path);
  }

  annotation(key: string): Value {
    return this.root.get(["metadata", "annotations", key]);
  }

  label(key: string): Value {
    return this.root.get(["metadata", "labels", key]);
  }

  keepsEmpty(path: Path): boolean {
    const { schema } = this;
    if (!schema) return true;
    const kept = own(table<Record<string, string[]>>("meaningful-empties"), schema.project.id) ?? [];
    return tableNamesAt(schema, path).some((name) => kept.includes(name));
  }
}

export function manifestsIn(path: string, document: Document, reading: Reading): Manifest[] {
  const { root } = document;
  const objectsIn = (list: CollectionNode, base: Path): Manifest[] =>
    list.entries.flatMap(({ key, node }) =>
      node.kind === "map" ? new Manifest(path, document, [...base, key], node, reading) : [],
    );
  // As `kops get -o json` prints several objects.
  if (root?.kind === "list" && isJson(document)) return objectsIn(root, []);
  if (root?.kind !== "map") return [];
  const items = textAt(document, root, ["kind"])?.endsWith("List") ? entriesAlong(root, ["items"])[0]?.node : undefined;
  return items?.kind === "list" ? objectsIn(items, ["items"]) : [new Manifest(path, document, [], root, reading)];
}

/** Every value of an object belongs to a `Manifest`. */
export const manifestOf = (value: Value): Manifest => value.source as Manifest;

export const isClusterApiObject = ({ isOurs, isKops }: ObjectType): boolean => isOurs && !isKops;

/** A provider's schema is that of one release, and the user's may be newer. */
export function bundledProviderOf({ schema }: Manifest): string | undefined {
  const project = schema?.project;
  return project?.tag && isProvider(project) ? `${project.title} ${project.tag}` : undefined;
}
