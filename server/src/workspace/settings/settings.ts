import { dirname, join, relative, resolve, sep } from "node:path";
import { type Host, UserError } from "../../host/host";
import { CONFIG_FILE, type Config, parseConfig } from "./config";
import { type Pin, pinsIn, type ToolPins } from "./version-files";

/** What holds for the files of one folder: the nearest config file over the editor's settings over version files. */
export interface Settings extends ToolPins {
  kubernetes?: Pin;
  baseline?: string;
  rules: NonNullable<Config["rules"]>;
  /** Absolute paths. */
  crds: string[];
  isExcluded(path: string): boolean;
}

interface Layer {
  config: Config;
  origin: string;
  /** What its relative paths start from. */
  folders: string[];
}

interface Inherited extends ToolPins {
  file?: Layer;
}

function excluder({ config: { exclude }, folders }: Layer): (path: string) => boolean {
  if (!exclude) return () => false;
  const picomatch = require("picomatch") as typeof import("picomatch");
  const globs = exclude.map((glob) => glob.replace(/^\.?\/|\/$/g, "")).flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(globs, { dot: true });
  return (path) => folders.some((folder) => matches(relative(folder, path).replaceAll(sep, "/")));
}

export class SettingsStore {
  private editor: Layer = { config: {}, origin: "the editor's settings", folders: [] };
  private readonly inherited = new Map<string, Inherited>();
  private readonly settings = new Map<Inherited, Settings>();

  constructor(
    private readonly host: Host,
    private readonly ruleIds: readonly string[],
    private readonly onProblem: (problem: UserError) => void,
    private readonly onChange: () => void,
  ) {}

  setEditorConfig(config: Config, folders: string[]): void {
    this.editor = { ...this.editor, config, folders };
    this.settings.clear();
    this.onChange();
  }

  setEditorFolders(folders: string[]): void {
    this.setEditorConfig(this.editor.config, folders);
  }

  /** Call when a config or version file may have changed. */
  forget(): void {
    this.inherited.clear();
    this.settings.clear();
    this.onChange();
  }

  inFolder(folder: string): Settings {
    const inherited = this.inheritedIn(folder);
    const settings = this.settings.get(inherited) ?? this.combine(inherited);
    this.settings.set(inherited, settings);
    return settings;
  }

  forFile(path: string): Settings {
    return this.inFolder(dirname(path));
  }

  private combine({ file, kops, clusterApi }: Inherited): Settings {
    const layers = file ? [file, this.editor] : [this.editor];
    const pin = (key: "kopsVersion" | "clusterApiVersion" | "kubernetesVersion"): Pin | undefined => {
      const layer = layers.find(({ config }) => config[key]);
      return layer && { version: layer.config[key] ?? "", origin: layer.origin };
    };
    const excluders = layers.map(excluder);
    return {
      kops: pin("kopsVersion") ?? kops,
      clusterApi: pin("clusterApiVersion") ?? clusterApi,
      kubernetes: pin("kubernetesVersion"),
      baseline: file?.config.baseline ?? this.editor.config.baseline,
      rules: { ...this.editor.config.rules, ...file?.config.rules },
      crds: layers.flatMap(({ config, folders }) => (config.crds ?? []).map((path) => resolve(folders[0] ?? "", path))),
      isExcluded: (path) => excluders.some((excludes) => excludes(path)),
    };
  }

  private inheritedIn(folder: string): Inherited {
    let inherited = this.inherited.get(folder);
    if (!inherited) {
      const above = dirname(folder) === folder ? {} : this.inheritedIn(dirname(folder));
      const { file, kops, clusterApi } = this.statedIn(folder);
      const own = { file: file ?? above.file, kops: kops ?? above.kops, clusterApi: clusterApi ?? above.clusterApi };
      inherited = file || kops || clusterApi ? own : above;
      this.inherited.set(folder, inherited);
    }
    return inherited;
  }

  private statedIn(folder: string): Inherited {
    const path = join(folder, CONFIG_FILE);
    try {
      const text = this.host.readText(path);
      const config = text === undefined ? undefined : parseConfig(text, path, this.ruleIds);
      return { ...pinsIn(this.host, folder), file: config && { config, origin: CONFIG_FILE, folders: [folder] } };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.onProblem(error);
      return {};
    }
  }
}
