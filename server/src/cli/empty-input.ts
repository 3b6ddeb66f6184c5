import { resolve } from "node:path";
import { listed } from "../base/wording";
import { UserError, unlessUnreadable } from "../host/host";
import { MANIFEST_ENDINGS } from "../workspace/index/file-names";
import type { Workspace } from "../workspace/workspace";
import { orCurrentFolder, STANDARD_INPUT } from "./inputs";

const ADVICE = "If that is expected, add --allow-empty.";

const nameOf = (input: string): string => (input === "-" ? "standard input" : resolve(input));

const typeOf = ({ host }: Workspace, input: string): string | undefined =>
  unlessUnreadable(() => host.inspect(resolve(input)))?.type;

const isExcluded = ({ settings }: Workspace, path: string): boolean => settings.forFile(path).isExcluded(path);

function emptinessOf(workspace: Workspace, input: string): string | false {
  if (input === "-") return workspace.file(STANDARD_INPUT)?.text.trim() === "" && "it is empty";
  const path = resolve(input);
  if (workspace.file(path) || isExcluded(workspace, path)) return false;
  const type = typeOf(workspace, input);
  // A pipe, as from `<(kops get)`, cannot be read a second time.
  if (type === "other") return "no kOps or Cluster API object came from it";
  return type === "file" && unlessUnreadable(() => workspace.host.readText(path))?.trim() === "" && "it is empty";
}

/** An empty file is what a failed `kops get > cluster.yaml` leaves behind. */
export const emptyInputProblems = (workspace: Workspace, inputs: string[]): UserError[] =>
  inputs.flatMap((input) => {
    const reason = emptinessOf(workspace, input);
    return reason ? new UserError(`Nothing to check in ${nameOf(input)}: ${reason}. ${ADVICE}`) : [];
  });

/** Says where `check` looked in vain. */
export function nothingFound(workspace: Workspace, inputs: string[]): UserError {
  const places = orCurrentFolder(inputs);
  if (places.every((input) => input !== "-" && isExcluded(workspace, resolve(input)))) {
    return new UserError(`Nothing to check: the config excludes ${listed(places.map(nameOf))}. ${ADVICE}`);
  }
  const endings = listed(MANIFEST_ENDINGS.map((ending) => `.${ending}`));
  const hasFolder = places.some((input) => typeOf(workspace, input) === "folder");
  const searched = hasFolder ? ` Folders are searched for files that end in ${endings}.` : "";
  return new UserError(`Found no kOps or Cluster API object in ${listed(places.map(nameOf))}.${searched} ${ADVICE}`);
}
