import { basename, dirname, join } from "node:path";
import { groupBy } from "../../base/groups";
import { isWithin } from "../../base/nearness";
import { parseTemplate } from "../../syntax/templates/go/parse";
import { readsIn } from "../../syntax/templates/go/reads";
import { isSample } from "../../workspace/index/file-names";
import type { Sources } from "../../workspace/sources/sources";
import { filesIn, filesUnder, foldersAround, foldersIn } from "../folders";
import type { Pairing } from "./pairing";
import { topKeysOf } from "./values";

const DATA_FILE = /^[^.].*\.(?:ya?ml|json)$/;
const LOCK_FILE = /(?:^|[._-])lock\./i;
const DEFAULTS = /(?:^|[._-])(?:defaults?|commons?|base|globals?|shared)(?:$|[._-])/i;
const PLAIN_VALUES = /^(?:values|vars)\.\w+$/;
const VALUES_NAME = /values|vars|^(?:env(?:ironment)?s?|clusters|configs?|defaults?|common|stages)(?:$|\.)/i;
const TEMPLATES_FOLDER = /^(?:.*[_-])?(?:templates?|tm?pls?)$/i;
const LARGEST_VALUES = 200_000;

/** The files in a `snippets` folder beside the templates, or beside their folder. */
export function snippetsNear(sources: Sources, [template = ""]: string[]): string[] {
  const found = foldersAround(sources, template, 2).map((folder) => filesUnder(sources, join(folder, "snippets")));
  return found.find((files) => files.length > 0) ?? [];
}

function namesReadBy(sources: Sources, paths: string[]): Set<string> {
  const reads = paths.flatMap((path) => readsIn(parseTemplate(sources.text(path) ?? "")));
  return new Set(reads.filter(({ isFromTop }) => isFromTop).map(({ keys: [{ name }] }) => name));
}

/** Where values may lie: in and under the templates' folder, or else beside that folder. */
function placesAround(sources: Sources, template: string): string[][] {
  const [own = "", parent] = foldersAround(sources, template, 2);
  const hasOwnTemplates = (folder: string): boolean =>
    filesIn(sources, folder).includes(join(folder, basename(template)));
  const under = (folders: string[]): string[] =>
    folders.filter((folder) => !hasOwnTemplates(folder)).flatMap((folder) => filesUnder(sources, folder, 2));
  const near = [...filesIn(sources, own), ...under(foldersIn(sources, own))];
  if (!parent) return [near];
  const suits = (path: string): boolean => TEMPLATES_FOLDER.test(basename(own)) || VALUES_NAME.test(basename(path));
  return [near, [...filesIn(sources, parent).filter(suits), ...under(foldersIn(sources, parent).filter(suits))]];
}

/** Each environment's files, over the defaults that lie beside or above them. */
function layered(files: string[], keysOf: (path: string) => string[], names: Set<string>): string[][] {
  const inDefaultsFolder = (path: string): boolean => DEFAULTS.test(basename(dirname(path)));
  const reachOf = (path: string): string => (inDefaultsFolder(path) ? dirname(dirname(path)) : dirname(path));
  const isDefaults = (path: string): boolean => DEFAULTS.test(basename(path)) || inDefaultsFolder(path);
  const isUnder = (base: string, path: string): boolean =>
    base !== path &&
    (isDefaults(base) || (PLAIN_VALUES.test(basename(base)) && !isDefaults(path))) &&
    isWithin(path, reachOf(base));
  const bases = files.filter((base) => files.some((path) => isUnder(base, path)));
  const environments = files.filter((path) => !bases.includes(path));
  if (environments.length === 0) return files.length > 0 ? [files] : [];
  // Files of one folder that share no key are parts of one environment.
  const sets = [...groupBy(environments, dirname).values()].flatMap((group) => {
    const keys = group.flatMap(keysOf);
    return new Set(keys).size === keys.length ? [group] : group.map((path) => [path]);
  });
  const isComplete = (path: string): boolean =>
    [...names].every((name) => name === "clusterName" || keysOf(path).includes(name));
  const alone = bases.filter((path) => !isDefaults(path) && isComplete(path)).map((path) => [path]);
  const ordered = bases.toSorted((a, b) => Number(isDefaults(b)) - Number(isDefaults(a)));
  return [...alone, ...sets].map((set) => [...ordered.filter((base) => isUnder(base, set[0] ?? "")), ...set]);
}

function pairingsOf(sources: Sources, templates: string[]): Pairing[] {
  const snippets = snippetsNear(sources, templates);
  const names = namesReadBy(sources, [...templates, ...snippets]);
  const keysOf = (path: string): string[] => {
    const text = sources.text(path) ?? "";
    return text.length <= LARGEST_VALUES && [...names].some((name) => text.includes(name)) ? topKeysOf(text) : [];
  };
  const isValues = (path: string): boolean => {
    if (!DATA_FILE.test(basename(path)) || isSample(path) || LOCK_FILE.test(basename(path)) || snippets.includes(path))
      return false;
    const keys = keysOf(path);
    const read = keys.filter((key) => names.has(key)).length;
    const isBeside = dirname(path) === dirname(templates[0] ?? "") && PLAIN_VALUES.test(basename(path));
    return isBeside ? keys.length > 0 : read > 0 && read * 2 >= Math.min(keys.length, names.size);
  };
  const files = placesAround(sources, templates[0] ?? "").map((paths) => paths.filter(isValues));
  const [near = [], beside = []] = files;
  const found = near.every((path) => DEFAULTS.test(basename(path))) ? [...new Set([...near, ...beside])] : near;
  return layered(found, keysOf, names).map((values) => ({
    templates,
    values,
    snippets,
    assignments: [],
    isGuess: true,
  }));
}

/** Guesses from where files lie. The templates of a folder make one cluster, unless several hold a Cluster. */
export function pairingsByLayout(sources: Sources, templates: string[]): Pairing[] {
  const hasCluster = (path: string): boolean => /^kind: *["']?Cluster\b/m.test(sources.text(path) ?? "");
  const own = templates.filter((path) => basename(dirname(path)) !== "snippets");
  return [...groupBy(own, dirname).values()]
    .flatMap((group) => (group.filter(hasCluster).length > 1 ? group.map((path) => [path]) : [group]))
    .flatMap((group) => pairingsOf(sources, group));
}
