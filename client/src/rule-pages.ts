import { commands, type Diagnostic, type Disposable, type Hover, MarkdownString, Uri } from "vscode";

// The server links a rule to its page of Markdown, which VS Code would open as source text.

const SHOW_RULE = "clusterYaml.showRule";
const PAGE = /^file:.*\/docs\/rules\/([\w-]+\/[\w-]+)\.md(?:#([\w-]+))?$/;

/** For a link to a rule's page, one that shows it rendered. */
function renderedLink(link: string): Uri | undefined {
  const [, rule, heading = ""] = PAGE.exec(link) ?? [];
  return rule ? Uri.from({ scheme: "command", path: SHOW_RULE, query: JSON.stringify([rule, heading]) }) : undefined;
}

export function linkToRenderedRule(diagnostic: Diagnostic): Diagnostic {
  const { code } = diagnostic;
  if (typeof code === "object") code.target = renderedLink(code.target.toString()) ?? code.target;
  return diagnostic;
}

export function linkToRenderedRules(hover: Hover | null | undefined): Hover | null | undefined {
  for (const content of hover?.contents ?? []) {
    if (!(content instanceof MarkdownString)) continue;
    content.value = content.value.replaceAll(
      /(?<=\]\()file:\S+?\.md(?=\))/g,
      (link) => renderedLink(link)?.toString() ?? link,
    );
    content.isTrusted = { enabledCommands: [SHOW_RULE] };
  }
  return hover;
}

export const showRules = (extension: Uri): Disposable =>
  commands.registerCommand(SHOW_RULE, (rule?: string, heading?: string) => {
    const page = Uri.joinPath(extension, rule ? `docs/rules/${rule}.md` : "docs/rules.md");
    return commands.executeCommand("markdown.showPreviewToSide", page.with({ fragment: heading }));
  });
