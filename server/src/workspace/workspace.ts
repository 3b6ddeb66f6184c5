import { bundledSchema } from "../catalog/kinds";
import { type Host, UserError } from "./host";
import type { Reading } from "./manifest";
import { ObjectIndex, View } from "./object-index";
import { SettingsStore } from "./settings";
import { mayConcernUs, type SourceFile } from "./source-file";

/** The files in view as they are now and as they were at the baseline, and the settings that hold for them. */
export class Workspace {
  readonly current = new ObjectIndex();
  readonly baseline = new ObjectIndex();
  readonly settings: SettingsStore;
  readonly reading: Reading = { schemaFor: bundledSchema, isPartial: () => false };

  constructor(
    readonly host: Host,
    ruleIds: readonly string[],
    /** Told of bad input that the work can go on without, such as an unreadable file. */
    readonly onProblem: (problem: UserError) => void,
  ) {
    this.settings = new SettingsStore(host, ruleIds, onProblem);
  }

  file(path: string): SourceFile | undefined {
    return this.current.files.get(path);
  }

  view(): View {
    return new View(this.current);
  }

  setText(path: string, text: string): SourceFile {
    return this.current.set(path, text, this.reading);
  }

  /** Brings a file up to date from disk. One that is gone, unreadable or not ours leaves the index. */
  load(path: string): SourceFile | undefined {
    try {
      const text = this.host.readText(path);
      if (text !== undefined && mayConcernUs(text)) return this.setText(path, text);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.onProblem(error);
    }
    this.current.delete(path);
    return undefined;
  }

  /** Takes a file out of view, whether or not it is still on disk. */
  unload(path: string): void {
    this.current.delete(path);
  }

  setBaseline(path: string, text: string | undefined): void {
    if (text === undefined) this.baseline.delete(path);
    else this.baseline.set(path, text, this.reading, this.file(path));
  }
}
