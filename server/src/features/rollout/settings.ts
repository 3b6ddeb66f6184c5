import { parseDuration } from "../../base/durations";
import { memoizeOn } from "../../base/memoize";
import { groupOf } from "../../catalog/kinds";
import { childShape, type Shape } from "../../catalog/shape";
import { respellingsOf, translate } from "../../catalog/spellings";
import { roleOf } from "../../model/kops/effective";
import { conversion, endsIn, isCoreKindAt, movesOf, patternOfPath } from "../../model/migration/moves";
import type { Data } from "../../syntax/data";
import type { Scalar } from "../../syntax/nodes";
import { type Path, parsePath } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { isUnder, tableOf } from "./table";

/** A place in an object, in a form that is the same in every API version. */
export interface Setting {
  /** In the usual API version. A list item that has a name goes by that instead of its index. */
  path: Path;
  at: Value;
  /** Undefined where it is the default, or only holds other settings. */
  effective: string | undefined;
}

type Settings = Map<string, Setting>;

/** The effective value of something that counts by being there, such as `rbac: {}` or a named item. */
export const PRESENT = "present";

export const keyOf = (path: Path): string => JSON.stringify(path);

/** The same text for the same data, whatever the order of its keys. */
export const canonical = (data: Data | undefined): string | undefined =>
  JSON.stringify(data, (_key, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

function isDefault(manifest: Manifest, path: Path, scalar: Scalar): boolean {
  const [, stated] =
    Object.entries(tableOf(manifest)?.defaults ?? {}).find(
      ([field]) => parsePath(field).length === path.length && isUnder(path, field),
    ) ?? [];
  const isByRole = stated && typeof stated === "object" && !Array.isArray(stated);
  return [isByRole ? stated[roleOf(manifest) ?? "Node"] : stated].flat().includes(scalar);
}

function scalarOf(
  { scalar, string, key }: Value,
  shape: Shape,
  isDuration: boolean,
  isKops: boolean,
): Scalar | undefined {
  if (isDuration) return isKops ? parseDuration(string) : Math.trunc(parseDuration(string) ?? Number(scalar));
  if (shape.format === "date-time") return Date.parse(string ?? "");
  return key === "version" || key === "kubernetesVersion" ? (string?.replace(/^v/, "") ?? scalar) : scalar;
}

class Reader {
  readonly settings: Settings = new Map();
  private readonly isOld: boolean;

  constructor(private readonly manifest: Manifest) {
    this.isOld = isCoreKindAt(manifest, "v1beta1");
  }

  /** `names` stand for the list indexes of the value's path, in order. */
  read(at: Value, shape: Shape | undefined, names: Path): void {
    const { manifest } = this;
    const { transform, alsoTo } = (this.isOld && movesOf(manifest.kind).byPlace.get(patternOfPath(at.path))) || {};
    if (!shape || at.isAbsent || transform === "remove") return;
    const rows = manifest.schema && respellingsOf(manifest.schema);
    const usual = rows ? translate(at.path, rows, "usual").path : at.path;
    const left = [...names];
    const path = usual.map((step) => (typeof step === "number" ? (left.shift() ?? step) : step));

    if (transform === "version-to-group")
      this.add([...path.slice(0, -1), "apiGroup"], at, canonical(groupOf(at.text ?? "")));
    else if (at.isUnknown) this.add(path, at, canonical(at.text));
    else if (shape.type === "any") this.add(path, at, canonical(at.data));
    else if (at.node?.kind === "scalar") this.readScalar(at, shape, path, usual, transform === "duration-to-seconds");
    else if (transform === "map-to-name-value-list") this.readArguments(at, path);
    else this.readCollection(at, shape, path, names);
    if (alsoTo) this.add(parsePath(alsoTo), at, this.settings.get(keyOf(path))?.effective);
  }

  private add(path: Path, at: Value, effective?: string): void {
    this.settings.set(keyOf(path), { path, at, effective });
  }

  private readScalar(at: Value, shape: Shape, path: Path, usual: Path, isSeconds: boolean): void {
    const { manifest } = this;
    const scalar = scalarOf(at, shape, isSeconds || shape.type === "duration", manifest.isKops) ?? null;
    const { droppedFalse, droppedZero } = conversion();
    const dropped = scalar === false ? droppedFalse : scalar === 0 ? droppedZero : [];
    const isZeroValue =
      (scalar === "" && at.parent?.node?.kind === "map" && !/[lL]abels$|^annotations$/.test(String(at.parent.key))) ||
      (!manifest.isKops && dropped.some((end) => endsIn(`${manifest.kind}.${patternOfPath(usual)}`, end)));
    this.add(path, at, isZeroValue || isDefault(manifest, path, scalar) ? undefined : canonical(scalar));
  }

  private readArguments(map: Value, path: Path): void {
    this.add(path, map);
    for (const at of map.children) {
      this.add([...path, at.key], at, PRESENT);
      this.add([...path, at.key, "value"], at, at.text ? canonical(at.text) : undefined);
    }
  }

  private readCollection(at: Value, shape: Shape, path: Path, names: Path): void {
    const { manifest } = this;
    const isNamed = typeof at.key === "number" && path.at(-1) !== at.key;
    const counts = manifest.isKops
      ? at.path.length > 2 && manifest.keepsEmpty(at.path)
      : at.name === "taints" && at.parent?.key === "nodeRegistration" && at.children.length === 0;
    this.add(path, at, isNamed || counts ? PRESENT : undefined);
    const taken = new Set<string>();
    for (const child of at.children) {
      if (typeof child.key === "number") {
        const name = child.child("name").text ?? child.child("class").text;
        const isUnique = name !== undefined && !taken.has(name);
        if (isUnique) taken.add(name);
        this.read(child, shape.items, [...names, isUnique ? name : child.key]);
      } else if (!isNamed || child.key !== "name") this.read(child, childShape(shape, child.key), names);
    }
  }
}

/** What an object's spec sets. Keys that its schema lacks are left out, as the tools leave them out. */
export const settingsOf = memoizeOn((manifest: Manifest): Settings => {
  const reader = new Reader(manifest);
  reader.read(manifest.root.child("spec"), childShape(manifest.schema?.shape, "spec"), []);
  return reader.settings;
});
