import { join, resolve } from "node:path";
import { foldersAbove, isWithin } from "../../base/nearness";
import type { Path } from "../../syntax/path";
import { CHART_FILE, mayInstallChart } from "../../workspace/sources/leads";
import type { Sources } from "../../workspace/sources/sources";
import type { Unit } from "../expander";
import { type Traced, tracedAt } from "../traced";
import type { Charts } from "./chart";
import { documentsIn, wordAt } from "./data";
import type { Install, PathInFile, ValuesLayer } from "./install";
import { VARIABLE } from "./layers";

/** A Kubernetes object in a file. */
export class Stated {
  constructor(
    readonly file: string,
    private readonly document: number,
    readonly data: Traced,
  ) {}

  get kind(): string | undefined {
    return wordAt(this.data, ["kind"]);
  }

  get name(): string | undefined {
    return wordAt(this.data, ["metadata", "name"]);
  }

  /** A HelmRelease or an Application without the field that it requires. */
  get isPatch(): boolean {
    return !this.has("spec", "interval") && !this.has("spec", "destination");
  }

  /** Undefined where a variable stands in it. */
  word(...path: Path): string | undefined {
    const word = wordAt(this.data, path);
    return word === undefined || VARIABLE.test(word) ? undefined : word;
  }

  pathInFile(...path: Path): PathInFile {
    return { file: this.file, document: this.document, path };
  }

  has(...path: Path): boolean {
    return tracedAt(this.data, path) !== undefined;
  }

  inlineValues(...path: Path): ValuesLayer[] {
    return this.has(...path) ? [{ kind: "inline", at: this.pathInFile(...path) }] : [];
  }

  unit(install: Install, isGuess: boolean, part = ""): Unit<Install> {
    const name = [this.kind, this.word("metadata", "namespace"), this.name, part].join(" ");
    const recipe = { ...install, statedAt: this.pathInFile("metadata", "name") };
    return {
      anchor: this.file,
      name,
      title: `the ${this.kind} ${this.name}`,
      isGuess,
      isDeployed: !this.isPatch,
      recipe,
    };
  }
}

export const objectsIn = (sources: Sources, file: string): Stated[] =>
  documentsIn(sources, file).documents.map((data, index) => new Stated(file, index, data));

/** The objects beside HelmReleases and Applications, without those that a chart prints. */
export function releasesIn(sources: Sources, charts: Charts): Stated[] {
  const templates = charts.folders().map((folder) => join(folder, "templates"));
  return sources
    .leads()
    .filter((path) => mayInstallChart(sources.text(path) ?? "") && !templates.some((folder) => isWithin(path, folder)))
    .flatMap((path) => objectsIn(sources, path));
}

export interface Located {
  chart: string;
  /** The top of the repository, as far as the path to the chart shows it. */
  top: string;
  isGuess: boolean;
}

/** A chart by its path from the top of the repository, which is one of the folders above the file that names it. */
export function chartByPath(sources: Sources, file: string, path: string): Located | undefined {
  for (const top of foldersAbove(file)) {
    const chart = join(top, path);
    if (isWithin(chart, top) && sources.text(join(chart, CHART_FILE)) !== undefined) {
      return { chart: resolve(chart), top, isGuess: false };
    }
    if (sources.list(top).some(({ name }) => name === ".git")) break;
  }
  return undefined;
}

/** A chart that is installed from a registry may have been published from this repository. */
export function chartByName(charts: Charts, file: string, name: string): Located | undefined {
  const chart = charts.named(name, file);
  const top = chart && foldersAbove(file).find((folder) => isWithin(chart, folder));
  return chart && top ? { chart, top, isGuess: true } : undefined;
}

/** A values file that a release names. Undefined if it is not in the repository. */
export function namedFile(sources: Sources, { top }: Located, from: string, path: string): string | undefined {
  const file = join(from, path);
  return isWithin(file, top) && sources.text(file) !== undefined ? file : undefined;
}

/** Whether an overlay or a namesake may change a release before it is applied. */
export function mayBePatched(sources: Sources, release: Stated, all: Stated[]): boolean {
  const isPatch = (other: Stated): boolean =>
    other !== release && other.kind === release.kind && other.name === release.name && other.isPatch;
  const targets = new RegExp(String.raw`^[ \t]+(?:- )?kind: ["']?${release.kind}\b`, "m");
  const patchesIn = (path: string): boolean => /kustomization/i.test(path) && targets.test(sources.text(path) ?? "");
  return all.some(isPatch) || sources.leads().some(patchesIn);
}
