import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InvalidArgumentError } from "commander";
import { minorOf } from "../base/minors";
import { type Analysis, createAnalysis } from "../features/analysis";
import { UserError, unlessUnreadable } from "../host/host";
import { decodeText, nodeHost } from "../host/node-host";
import { manifestPaths } from "../workspace/index/scan";
import type { Pins } from "../workspace/settings/target";
import type { Pin } from "../workspace/settings/version-files";
import type { Workspace } from "../workspace/workspace";
import { clearProgress, showProgress } from "./progress";
import { complain, EXIT } from "./terminal";

export const STANDARD_INPUT = resolve("<stdin>");

/** One run of a command. */
interface Run {
  analysis: Analysis;
  /** The exit code for an outcome, unless something could not be done along the way. */
  exitCode(outcome: number): number;
}

/** Parses the argument of a version flag. */
export function versionFlag(version: string): Pin {
  if (!minorOf(version)) throw new InvalidArgumentError("Give a version such as 1.34.");
  return { version, origin: "the command line" };
}

export function startRun(pins?: Pins): Run {
  let hasFailed = false;
  const onProblem = ({ message }: UserError): void => {
    hasFailed = true;
    complain(message);
  };
  return {
    analysis: createAnalysis({ host: nodeHost, onProblem, pins }),
    exitCode: (outcome) => (hasFailed ? EXIT.failure : outcome),
  };
}

function loadFolder(workspace: Workspace, folder: string): void {
  let count = 0;
  for (const path of manifestPaths(workspace, folder)) {
    workspace.load(path);
    showProgress(`Reading files: ${++count}`);
  }
  clearProgress();
}

function loadPath(workspace: Workspace, input: string): void {
  const path = resolve(input);
  const found = workspace.host.inspect(path);
  if (!found) throw new UserError(`Cannot read ${input}: there is no such file or folder.`);
  if (found.type === "folder") loadFolder(workspace, path);
  else if (!workspace.settings.forFile(path).isExcluded(path)) workspace.load(path);
}

/** Indexes the files and folders that the user named, or standard input for `-`. Gives the paths that concern us. */
export async function loadInputs({ workspace }: Analysis, inputs: string[]): Promise<string[]> {
  for (const input of inputs.length > 0 ? inputs : ["."]) {
    if (input === "-") {
      workspace.setText(STANDARD_INPUT, decodeText(await buffer(process.stdin), "standard input"));
      continue;
    }
    unlessUnreadable(() => loadPath(workspace, input), workspace.onProblem);
  }
  return [...workspace.current.files.keys()];
}

/** Replaces a file's text in the workspace and on disk. A failure is reported, and leaves both as they were. */
export function save({ workspace }: Analysis, path: string, text: string): boolean {
  if (workspace.file(path)?.text === text) return false;
  try {
    if (path !== STANDARD_INPUT) workspace.host.writeText(path, text);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    workspace.onProblem(error);
    return false;
  }
  workspace.setText(path, text);
  return true;
}
