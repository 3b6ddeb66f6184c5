import { join, relative, sep } from "node:path";
import type { Ignore } from "ignore";
import { ignoredUnder } from "../../host/git";
import { type Host, unlessUnreadable } from "../../host/host";
import type { Workspace } from "../workspace";

export const IGNORE_FILE = ".gitignore";

/** What git says is ignored. It knows what `.gitignore` does not: the tracked files, and the user's own patterns. */
export class GitIgnored {
  private answers = new Map<string, ReadonlySet<string> | undefined>();

  constructor(private readonly host: Host) {}

  wasAsked(root: string): boolean {
    return this.answers.has(root);
  }

  /** Undefined where git gave no answer. */
  under(root: string): ReadonlySet<string> | undefined {
    return this.answers.get(root);
  }

  async ask(root: string): Promise<void> {
    // An answer that arrives after `forget` is out of date, and goes into the map that was dropped.
    const { answers } = this;
    answers.set(root, await ignoredUnder(this.host, root));
  }

  forget(): void {
    this.answers = new Map();
  }
}

/** The patterns of a `.gitignore`, which decide where git cannot be asked. */
export interface IgnoreFile {
  folder: string;
  patterns: Ignore;
}

export function ignoreFileOf(folder: string, text: string): IgnoreFile {
  const ignore = require("ignore") as typeof import("ignore");
  return { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) };
}

export function withIgnoreFile(workspace: Workspace, above: IgnoreFile[], folder: string): IgnoreFile[] {
  const text = unlessUnreadable(() => workspace.host.readText(join(folder, IGNORE_FILE)), workspace.onProblem);
  return text === undefined ? above : [ignoreFileOf(folder, text), ...above];
}

export function matchesIgnoreFiles(ignoreFiles: IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of ignoreFiles) {
    const { ignored, unignored } = patterns.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}
