import { resolve } from "node:path";
import { listed } from "../base/wording";
import { UserError, unlessUnreadable } from "../host/host";
import { MANIFEST_ENDINGS } from "../workspace/index/file-names";
import type { Workspace } from "../workspace/workspace";
import { STANDARD_INPUT } from "./inputs";

const ADVICE = "If that is expected, add --allow-empty.";

const nameOf = (input: string): string => (input === "-" ? "standard input" : resolve(input));

const typeOf = ({ host }: Workspace, input: string): string | undefined =>
  unlessUnreadable(() => host.inspect(resolve(input)))?.type;

function isEmpty(workspace: Workspace, input: string): boolean {
  if (input === "-") return workspace.file(STANDARD_INPUT)?.text.trim() === "";
  const path = resolve(input);
  if (workspace.file(path) || workspace.settings.forFile(path).isExcluded(path)) return false;
  const type = typeOf(workspace, input);
  return type === "file" && unlessUnreadable(() => workspace.host.readText(path))?.trim() === "";
}

/** An empty file is what a failed `kops get > cluster.yaml` leaves behind. */
export const emptyInputProblems = (workspace: Workspace, inputs: string[]): UserError[] =>
  inputs
    .filter((input) => isEmpty(workspace, input))
    .map((input) => new UserError(`Nothing to check in ${nameOf(input)}: it is empty. ${ADVICE}`));

/** Says where `check` looked in vain. */
export function nothingFound(workspace: Workspace, inputs: string[]): UserError {
  const places = inputs.length > 0 ? inputs : ["."];
  const endings = listed(MANIFEST_ENDINGS.map((ending) => `.${ending}`));
  const hasFolder = places.some((input) => typeOf(workspace, input) === "folder");
  const searched = hasFolder ? ` Folders are searched for files that end in ${endings}.` : "";
  return new UserError(`Found no kOps or Cluster API object in ${listed(places.map(nameOf))}.${searched} ${ADVICE}`);
}
