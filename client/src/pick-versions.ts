import { ConfigurationTarget, Range, Uri, window, workspace } from "vscode";

/** A place in the repository that states a version. */
interface Statement {
  origin: string;
  path: string;
  line: number;
}

/** The server's answer to `clusterYaml/versions`. */
export interface Versions {
  summary: string;
  origins: string[];
  choices: Array<{ title: string; setting: string; key?: string; versions: string[]; outrankedBy?: Statement }>;
}

const AUTOMATIC = "Automatic";

async function offerToOpen(title: string, { origin, path, line }: Statement): Promise<void> {
  const message = `${title}: this is set by ${origin}, which outranks a choice made here.`;
  if (!(await window.showInformationMessage(message, "Change It There"))) return;
  await window.showTextDocument(Uri.file(path), { selection: new Range(line, 0, line, Number.MAX_SAFE_INTEGER) });
}

/** Lets the user choose a version, and stores it in the settings. */
export async function pickVersions(current: Versions | null): Promise<void> {
  if (!current) return void window.showInformationMessage("Open a kOps or Cluster API manifest first.");
  const tools = current.choices.map((choice, index) => ({
    ...choice,
    label: choice.title,
    detail: current.origins[index],
  }));
  const tool = await window.showQuickPick(tools, { title: "Check against another version" });
  if (tool?.outrankedBy) return offerToOpen(tool.title, tool.outrankedBy);
  const version = tool && (await window.showQuickPick([AUTOMATIC, ...tool.versions], { title: tool.title }));
  if (!tool || !version) return;
  const settings = workspace.getConfiguration("clusterYaml", window.activeTextEditor?.document);
  const shared = workspace.workspaceFolders ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  // A folder's own value would hide one stored for the whole workspace.
  const stored = settings.inspect<object>(tool.setting);
  const hasOwnValue = stored?.workspaceFolderValue !== undefined;
  const scope = hasOwnValue ? ConfigurationTarget.WorkspaceFolder : shared;
  const chosen = version === AUTOMATIC ? undefined : version;
  const others =
    stored?.workspaceFolderValue ?? (workspace.workspaceFolders ? stored?.workspaceValue : stored?.globalValue);
  await settings.update(tool.setting, tool.key ? { ...others, [tool.key]: chosen } : chosen, scope);
}
