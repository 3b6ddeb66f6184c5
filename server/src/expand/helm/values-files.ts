import { join } from "node:path";
import type { Sources } from "../../workspace/sources/sources";
import type { Chart } from "./chart";

export interface ValuesFile {
  path: string;
  /** Its name and place do not show that the chart is installed with it. */
  isGuess: boolean;
}

const YAML_NAME = /\.ya?ml$/;
const VALUES_NAME = /(?:^|[-_.])values[-_.]/i;
const VALUES_FOLDER = /^(?:ci|values)$/;
const LIKELY_FOLDER = /^(?:env(?:ironment)?s?|clusters|overrides|examples?|samples?|tests?)$|(?:^|[-_.])values\b/;
const SAMPLE = /example|sample|template/i;
/** Objects, chart tests, encrypted files, and files that are templates themselves. */
const NOT_VALUES = /^(?:kind|suite|tests|sops):|^\{[{%]|^ {0,2}[\w-]+: +\{\{/m;
const DEEPEST = 3;

const topKeysIn = (text = ""): string[] => text.match(/^[\w-]+(?=:)/gm) ?? [];

/** The values files in a chart's folder, besides its defaults. */
export function valuesFilesOf(sources: Sources, { folder, dependencies }: Chart): ValuesFile[] {
  const sharesKey = (path: string): boolean => {
    const known = [...topKeysIn(sources.text(join(folder, "values.yaml"))), ...dependencies.map(({ key }) => key)];
    return topKeysIn(sources.text(path)).some((key) => known.includes(key));
  };
  const search = (steps: string[]): ValuesFile[] =>
    sources.list(join(folder, ...steps)).flatMap(({ name, type }) => {
      const [top = name] = steps;
      const path = join(folder, ...steps, name);
      if (type === "folder") {
        const isEntered = steps.length < DEEPEST && (VALUES_FOLDER.test(top) || LIKELY_FOLDER.test(top));
        return isEntered && sources.text(join(path, "Chart.yaml")) === undefined ? search([...steps, name]) : [];
      }
      if (type !== "file" || !YAML_NAME.test(name) || (steps.length === 0 && /^(?:values|Chart)\.yaml$|^\./.test(name)))
        return [];
      const isNamedSo = steps.length === 0 ? VALUES_NAME.test(name) : VALUES_FOLDER.test(top);
      if (NOT_VALUES.test(sources.text(path) ?? "") || !(isNamedSo || sharesKey(path))) return [];
      return sources.settingsFor(path).isExcluded(path) ? [] : { path, isGuess: !isNamedSo || SAMPLE.test(name) };
    });
  return search([]);
}
