import {
  closest,
  type Fix,
  fieldsAt,
  fits,
  listed,
  type Minor,
  manifestOf,
  memoizeOn,
  move,
  own,
  quote,
  remove,
  rename,
  type Shape,
  set,
  shapeAt,
  unsafeFix,
  type Value,
  within,
} from "../api";
import { misspellingOf } from "./other-version";

/** What an unknown key was probably meant to be. */
interface Guess {
  hint: string;
  meant: Value;
  fixes: Fix[];
}

const MOST_OFFERED = 3;

const namesOf = memoizeOn((fields: ReadonlyArray<[string, Shape]>) => fields.map(([name]) => name));

function asTypo(stray: Value, holder: Shape, release: Minor, mostSlips?: number): Guess | undefined {
  const key = String(stray.key);
  const names = namesOf(fieldsAt(holder, release));
  const joined = key.replaceAll(/[-_ ]/g, "");
  const likely = closest(joined, names, mostSlips) ?? names.find((name) => name === joined);
  const meant = likely === undefined ? undefined : stray.parent?.child(likely);
  if (likely === undefined || !meant) return undefined;
  const onlyCase = likely.toLowerCase() === key.toLowerCase();
  return {
    hint: onlyCase ? `Keys are case sensitive: write ${quote(likely)}.` : `Did you mean ${quote(likely)}?`,
    meant,
    fixes: meant.isWritten ? [] : [unsafeFix(`Rename to ${likely}`, rename(stray, likely))],
  };
}

export function asOtherVersion(stray: Value, release: Minor): Guess | undefined {
  const { otherVersion, places: [meant, ...others] = [], edits = [] } = misspellingOf(stray, release) ?? {};
  if (!meant) return undefined;
  const names = listed(
    [meant, ...others].map(({ fullName }) => fullName),
    "and",
  );
  return {
    hint: `That is how ${otherVersion} spells it; here it is ${names}.`,
    meant,
    fixes: edits.length > 0 ? [unsafeFix(`Write it as ${names}`, ...edits)] : [],
  };
}

/** The places that take the stray key, exactly so many levels under a value. Several where a list lies between. */
function homesUnder(stray: Value, start: Value, shape: Shape, release: Minor, levels: number): Value[][] {
  if (shape.type === "list" && shape.items) {
    const items = shape.items;
    const homes = start.children.flatMap((item) => homesUnder(stray, item, items, release, levels)[0] ?? []);
    return homes.length > 0 ? [homes] : [];
  }
  if (levels > 0) {
    return fieldsAt(shape, release).flatMap(([key, field]) =>
      homesUnder(stray, start.child(key), field, release, levels - 1),
    );
  }
  const field = own(shape.fields, String(stray.key));
  const home = start.child(stray.key);
  if (!field || !within(release, field) || !stray.node || !home.isAbsent) return [];
  return stray.isAbsent || fits(stray.node, field.type) ? [[home]] : [];
}

/** Where to look for a key's home, the likeliest first: each a value, and how many levels under it. */
function searchesFor({ parent }: Value): Array<[start: Value | undefined, levels: number]> {
  const ancestors: Value[] = [];
  for (let at = parent?.parent; at; at = at.parent) if (at.node?.kind === "map") ancestors.push(at);
  const [nearest, ...further] = ancestors;
  return [
    [nearest, 0],
    [parent, 1],
    [parent, 2],
    ...further.map((ancestor): [Value, number] => [ancestor, 0]),
    [nearest, 1],
  ];
}

const nameOfHomes = ([home]: Value[]): string => home?.parent?.fullName.replaceAll(/\[\d+\]/g, "[]") || "the top level";

function moveFix(stray: Value, homes: Value[]): Fix {
  const edits =
    homes.length === 1
      ? homes.map((home) => move(stray, home))
      : [...homes.map((home) => set(home, stray.data ?? null)), remove(stray)];
  return unsafeFix(`Move it to ${nameOfHomes(homes)}`, ...edits);
}

const namesUnder = memoizeOn((root: Shape) => {
  const [shapes, names] = [new Set([root]), new Set<string>()];
  for (const { fields = {}, items } of shapes) {
    if (items) shapes.add(items);
    for (const name in fields) {
      names.add(name);
      shapes.add(fields[name] as Shape);
    }
  }
  return names;
});

function asMisplaced(stray: Value, release: Minor): Guess | undefined {
  const root = manifestOf(stray).schema?.shape;
  if (!root || !namesUnder(root).has(String(stray.key))) return undefined;
  for (const [start, levels] of searchesFor(stray)) {
    const shape = start && shapeAt(root, start.path);
    const options = start && shape ? homesUnder(stray, start, shape, release, levels) : [];
    // Of several homes, those whose parent is already written are the likelier.
    const written = options.filter(([home]) => home?.parent?.isWritten);
    const likely = (written.length > 0 ? written : options).slice(0, MOST_OFFERED);
    const meant = likely[0]?.[0];
    if (!meant) continue;
    const fixes = likely.map((homes) => ({ ...moveFix(stray, homes), manual: likely.length > 1 }));
    return { hint: `It belongs under ${listed(likely.map(nameOfHomes))}.`, meant, fixes };
  }
  return undefined;
}

export function guessKey(stray: Value, holder: Shape, release: Minor): Guess | undefined {
  return (
    asTypo(stray, holder, release, 0) ??
    asOtherVersion(stray, release) ??
    asMisplaced(stray, release) ??
    asTypo(stray, holder, release)
  );
}
