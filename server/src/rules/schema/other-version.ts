import {
  type Data,
  dialectOf,
  type Edit,
  isProvider,
  manifestOf,
  move,
  type Path,
  type Respelling,
  remove,
  samePath,
  set,
  shapeAt,
  translate,
  type Value,
  within,
} from "../api";

/** Something written as another API version spells it. */
interface Misspelling {
  otherVersion: string;
  /** Where this API version has the things that are written under it. */
  places: Value[];
  /** Empty where some of it cannot be carried over. */
  edits: Edit[];
}

interface Leftover {
  from: Value;
  to: Value;
  differs?: string;
}

function convertedData({ from, differs }: Leftover): Data | undefined {
  if (differs === "inverted") return from.boolean === undefined ? undefined : !from.boolean;
  if (!from.isCertain) return undefined;
  if (differs === "list") return from.children.map(({ text }) => text).join(",");
  if (differs === "map") return from.children.map(({ key, text }) => `${key}=${text}`);
  return undefined;
}

function editsFor(leftover: Leftover): Edit[] | undefined {
  const { from, to, differs } = leftover;
  if (to.isWritten) return undefined;
  if (!differs) return [move(from, to)];
  const data = convertedData(leftover);
  return data === undefined ? undefined : [set(to, data), remove(from)];
}

function leftoversIn(value: Value, respelled: (path: Path) => { path: Path; row?: Respelling }): Leftover[] {
  const { path, row } = respelled(value.path);
  const hasMoved = row && row.differs !== "container" && row.differs !== "provider" && !samePath(path, value.path);
  if (hasMoved) return [{ from: value, to: value.root.child(...path), differs: row.differs }];
  return value.node?.kind === "map" ? value.children.flatMap((child) => leftoversIn(child, respelled)) : [];
}

/** Recognises a v1alpha3 key in a v1alpha2 object and the like, as kOps's own messages and docs invite. */
export function misspellingOf(value: Value, release: string): Misspelling | undefined {
  const { schema, group, respell, kind } = manifestOf(value);
  if (!schema || isProvider(schema.project)) return undefined;
  const { usual, other, respellings, cloudField } = dialectOf({ group }).spellings;
  const rows = respellings(kind);
  const exists = ({ to }: Leftover): boolean => {
    const shape = shapeAt(schema.shape, to.path);
    return shape !== undefined && within(release, shape);
  };
  const leftovers = leftoversIn(value, (path) => translate(path, rows, respell ? "written" : "usual")).filter(exists);
  const edits = leftovers.map(editsFor);
  const found = {
    otherVersion: respell ? usual : other,
    places: leftovers.map(({ to }) => to),
    edits: edits.includes(undefined) ? [] : edits.flatMap((list) => list ?? []),
  };
  // In v1alpha3 the cloud is a key with its settings under it, and in v1alpha2 a name.
  const [cloud, ...more] = !respell && value.fullName === cloudField ? value.children : [];
  if (!cloud || more.length > 0) return leftovers.length > 0 ? found : undefined;
  const carriesAll =
    cloud.children.length === 0 || leftovers[0]?.from === cloud || leftovers.length === cloud.children.length;
  const name = set(value, cloud.key === "do" ? "digitalocean" : cloud.key);
  return {
    ...found,
    places: [value, ...found.places],
    edits: carriesAll && !edits.includes(undefined) ? [...found.edits, name] : [],
  };
}
