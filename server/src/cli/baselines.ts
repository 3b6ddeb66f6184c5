import { resolve } from "node:path";
import type { Analysis } from "../features/analysis";
import { UserError, unlessUnreadable } from "../host/host";
import { loadBaselines } from "../workspace/baseline/load-baselines";
import { STANDARD_INPUT } from "./inputs";

export interface BaselineOptions {
  baseline?: string | false;
  baselineFile?: string;
}

function withoutGit(path: string, ref: string | undefined): undefined {
  if (ref === undefined) return undefined;
  throw new UserError(`Cannot compare with ${JSON.stringify(ref)}: ${path} is not in a git repository.`);
}

function onProblem({ message }: UserError): never {
  throw new UserError(`${message}\nTo check without a baseline, add --no-baseline.`);
}

/** Gives the files that were loaded from `inputs` the baseline that the options and the settings ask for. */
export async function readBaselines(
  { workspace }: Analysis,
  inputs: string[],
  paths: string[],
  { baseline: ref, baselineFile }: BaselineOptions,
): Promise<void> {
  if (baselineFile !== undefined) {
    const text = workspace.host.readText(resolve(baselineFile));
    if (text === undefined) throw new UserError(`Cannot read ${baselineFile}: there is no such file.`);
    const [only, ...others] = paths;
    return workspace.setBaseline(only && others.length === 0 ? only : resolve(baselineFile), text);
  }
  if (ref === false || ref === "none") return;
  if (ref !== undefined && inputs.includes("-")) {
    throw new UserError("Standard input has no history in git. Use --baseline-file instead of --baseline.");
  }
  const named = (inputs.length > 0 ? inputs : ["."]).filter((input) => input !== "-").map((input) => resolve(input));
  // Those that cannot be read have been reported.
  const roots = named.filter((path) => unlessUnreadable(() => workspace.host.inspect(path) ?? true));
  const files = paths.filter((path) => path !== STANDARD_INPUT);
  await loadBaselines(workspace, { paths: files, roots, ref, withoutGit, onProblem });
}
