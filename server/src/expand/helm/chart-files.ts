import { join, resolve } from "node:path";
import ignore from "ignore";
import { memoizeText } from "../../syntax/text";
import type { Sources } from "../../workspace/sources/sources";

/** A file of a chart. */
export interface ChartFile {
  /** From the chart's folder, with forward slashes. */
  name: string;
  path: string;
  /** It may lead out of the chart, so it is never read. */
  isLink: boolean;
}

const matcherOf = memoizeText((patterns) => ignore({ ignorecase: false }).add(patterns).add("/templates/.?*"));

/** The files under one folder of a chart, or under all but `charts`, less what `.helmignore` names. */
export function chartFiles(sources: Sources, chart: string, under = ""): ChartFile[] {
  const ignored = matcherOf(sources.text(join(chart, ".helmignore")) ?? "");
  const walk = (prefix: string): ChartFile[] =>
    sources.list(resolve(chart, prefix)).flatMap(({ name: base, type }) => {
      const name = prefix + base;
      if (type === "other" || name === "charts" || base === ".git" || !ignore.isPathValid(name)) return [];
      if (type === "folder") return ignored.ignores(`${name}/`) ? [] : walk(`${name}/`);
      return ignored.ignores(name) ? [] : { name, path: join(chart, name), isLink: type === "link" };
    });
  if (under === "") return walk("");
  const { type } = sources.list(chart).find(({ name }) => name === under) ?? {};
  return type === "link" ? [{ name: under, path: join(chart, under), isLink: true }] : walk(`${under}/`);
}
