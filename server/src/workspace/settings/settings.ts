import { dirname, join, relative, resolve, sep } from "node:path";
import { memoizeOn } from "../../base/memoize";
import { foldersAbove } from "../../base/nearness";
import { type Host, UserError, unlessUnreadable } from "../../host/host";
import { ClusterctlFiles } from "./clusterctl-files";
import { CONFIG_FILES, type Config, parseConfig, type StatedRender } from "./config";
import { ReleaseHints } from "./release-hints";
import { type Pin, pinsIn, type ToolPins } from "./version-files";

/** An entry of `renders`, with absolute paths. */
export interface Render extends StatedRender {
  values: string[];
  snippets: string[];
  /** The config file that states it, unless the editor's settings do. */
  statedIn?: string;
}

/**
 * The settings for the files of one folder. Config files come first, the nearest winning, then the editor's settings,
 * then version files.
 */
export interface Settings extends ToolPins {
  kubernetes?: Pin;
  /** By the provider's id. */
  providers: Record<string, Pin>;
  clusterctl: Pick<ClusterctlFiles, "pinsFor">;
  hints: Pick<ReleaseHints, "pinsFor">;
  baseline?: string;
  rules: NonNullable<Config["rules"]>;
  /** Absolute paths. */
  crds: string[];
  renders: Render[];
  isExcluded(path: string): boolean;
}

interface Layer {
  config: Config;
  origin: string;
  /** What its relative paths start from. */
  folder: string;
}

interface Inherited extends ToolPins {
  /** The config files, nearest first. */
  files: Layer[];
}

const editorLayer = (config: Config, folder = ""): Layer => ({ config, origin: "the editor's settings", folder });

function excluder({ config: { exclude }, folder }: Layer): (path: string) => boolean {
  if (!exclude) return () => false;
  const picomatch = require("picomatch") as typeof import("picomatch");
  const globs = exclude.map((glob) => glob.replace(/^\.?\/|\/$/g, "")).flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(globs, { dot: true });
  return (path) => matches(relative(folder, path).replaceAll(sep, "/"));
}

function rendersOf({ config, origin, folder }: Layer): Render[] {
  const absolute = (paths: string[] = []): string[] => paths.map((path) => resolve(folder, path));
  return (config.renders ?? []).map((render) => ({
    ...render,
    source: resolve(folder, render.source),
    values: absolute(render.values),
    snippets: absolute(render.snippets),
    statedIn: CONFIG_FILES.includes(origin) ? join(folder, origin) : undefined,
  }));
}

const providersOf = ({ config, origin }: Layer): Array<[string, Pin]> =>
  Object.entries(config.providers ?? {}).map(([id, version]) => [id, { version, origin }]);

function combine(
  { files, kops, clusterApi }: Inherited,
  editor: Layer,
  { clusterctl, hints }: SettingsStore,
): Settings {
  const layers = [...files, editor];
  const pin = (key: "kopsVersion" | "clusterApiVersion" | "kubernetesVersion"): Pin | undefined => {
    const layer = layers.find(({ config }) => config[key]);
    return layer && { version: layer.config[key] ?? "", origin: layer.origin };
  };
  const excluders = layers.map(excluder);
  return {
    kops: pin("kopsVersion") ?? kops,
    clusterApi: pin("clusterApiVersion") ?? clusterApi,
    kubernetes: pin("kubernetesVersion"),
    providers: Object.fromEntries(layers.toReversed().flatMap(providersOf)),
    clusterctl,
    hints,
    baseline: layers.find(({ config }) => config.baseline)?.config.baseline,
    rules: Object.fromEntries(layers.toReversed().flatMap(({ config }) => Object.entries(config.rules ?? {}))),
    crds: layers.flatMap(({ config, folder }) => (config.crds ?? []).map((path) => resolve(folder, path))),
    renders: layers.flatMap(rendersOf),
    isExcluded: (path) => excluders.some((excludes) => excludes(path)),
  };
}

export class SettingsStore {
  readonly clusterctl: ClusterctlFiles;
  readonly hints: ReleaseHints;
  /** The editor's settings for each workspace folder, and for files outside them all. */
  private editorByFolder = new Map<string, Layer>();
  private editorElsewhere = editorLayer({});
  private readonly inherited = new Map<string, Inherited>();
  private readonly settings = new Map<string, Settings>();
  /** Folders with the same sources share one object, so that caches can compare them at once. */
  private readonly combined = memoizeOn((editor: Layer) =>
    memoizeOn((inherited: Inherited) => combine(inherited, editor, this)),
  );

  constructor(
    private readonly host: Host,
    private readonly ruleIds: readonly string[],
    private readonly onProblem: (problem: UserError) => void,
    private readonly onChange: () => void,
  ) {
    this.clusterctl = new ClusterctlFiles(host);
    this.hints = new ReleaseHints(host);
  }

  /**
   * `byFolder` has the editor's settings for single workspace folders. `config` serves the other folders, and files
   * outside them all.
   */
  setEditorConfig(config: Config, folders: string[], byFolder?: ReadonlyMap<string, Config>): void {
    this.editorByFolder = new Map(
      folders.map((folder) => [folder, editorLayer(byFolder?.get(folder) ?? config, folder)]),
    );
    this.editorElsewhere = editorLayer(config, folders[0]);
    this.settings.clear();
    this.onChange();
  }

  /** Call when a config or version file may have changed. */
  forget(): void {
    this.inherited.clear();
    this.clusterctl.forget();
    this.hints.forget();
    this.settings.clear();
    this.onChange();
  }

  inFolder(folder: string): Settings {
    const settings = this.settings.get(folder) ?? this.combined(this.editorIn(folder))(this.inheritedIn(folder));
    this.settings.set(folder, settings);
    return settings;
  }

  forFile(path: string): Settings {
    return this.inFolder(dirname(path));
  }

  private editorIn(folder: string): Layer {
    const layers = [folder, ...foldersAbove(folder)].map((above) => this.editorByFolder.get(above));
    return layers.find((layer) => layer) ?? this.editorElsewhere;
  }

  private inheritedIn(folder: string): Inherited {
    let inherited = this.inherited.get(folder);
    if (!inherited) {
      const above = dirname(folder) === folder ? { files: [] } : this.inheritedIn(dirname(folder));
      const { files = [], kops, clusterApi } = unlessUnreadable(() => this.statedIn(folder), this.onProblem) ?? {};
      const own = {
        files: [...files, ...above.files],
        kops: kops ?? above.kops,
        clusterApi: clusterApi ?? above.clusterApi,
      };
      inherited = files.length > 0 || kops || clusterApi ? own : above;
      this.inherited.set(folder, inherited);
    }
    return inherited;
  }

  private statedIn(folder: string): Inherited {
    const found = CONFIG_FILES.flatMap((origin) => {
      const text = this.host.readText(join(folder, origin));
      return text === undefined ? [] : { origin, text };
    });
    if (found.length > 1) {
      throw new UserError(`${folder} has both ${CONFIG_FILES.join(" and ")}, so neither applies. Merge them into one.`);
    }
    const files = found.map(({ origin, text }) => ({
      config: parseConfig(text, join(folder, origin), this.ruleIds),
      origin,
      folder,
    }));
    return { ...pinsIn(this.host, folder), files };
  }
}
