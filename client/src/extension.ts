import { commands, type ExtensionContext, Uri, workspace } from "vscode";
import { LanguageClient, type LanguageClientOptions, TransportKind } from "vscode-languageclient/node";
import { SELECTOR, whenNeeded } from "./our-files";
import { showPreviews } from "./preview";
import { withoutRepeats } from "./red-hat";
import { linkToRenderedRule, linkToRenderedRules, showRules } from "./rule-pages";
import { showList } from "./show-list";
import { showVersions } from "./status-bar";
import { suggestingOnlyValues, suggestValues } from "./suggest-values";

const PULL_CRDS = "clusterYaml.pullCrds";

let client: LanguageClient | undefined;

const options: LanguageClientOptions = {
  documentSelector: SELECTOR,
  middleware: {
    handleDiagnostics: (uri, diagnostics, next) => next(uri, withoutRepeats(uri, diagnostics).map(linkToRenderedRule)),
    provideHover: async (document, position, token, next) => linkToRenderedRules(await next(document, position, token)),
    provideCompletionItem: async (document, position, context, token, next) =>
      suggestingOnlyValues(await next(document, position, context, token)),
    executeCommand: (command, args, next) =>
      command === "clusterYaml.showList" ? showList(args[0]) : next(command, args),
  },
  initializationOptions: () => ({
    ...workspace.getConfiguration().get<object>("clusterYaml"),
    trusted: workspace.isTrusted,
  }),
};

export function activate(context: ExtensionContext): void {
  const server = { module: context.asAbsolutePath("dist/cli.js"), args: ["lsp"], transport: TransportKind.stdio };
  const own = new LanguageClient("clusterYaml", "Cluster YAML", server, options);
  // The server registers this command itself, once it runs.
  const untilStarted = commands.registerCommand(PULL_CRDS, async (...args: unknown[]) => {
    await start();
    return commands.executeCommand(PULL_CRDS, ...args);
  });
  let started: Promise<void> | undefined;

  function start(): Promise<void> {
    untilStarted.dispose();
    client = own;
    started ??= own.start();
    return started;
  }

  context.subscriptions.push(
    untilStarted,
    commands.registerCommand("clusterYaml.restart", () => (started ? (started = own.restart()) : start())),
    // The server learns of trust when it starts.
    workspace.onDidGrantWorkspaceTrust(() => client?.restart()),
    // The extension's own page shows only pictures from the web.
    commands.registerCommand("clusterYaml.showTour", () =>
      commands.executeCommand("markdown.showPreview", Uri.joinPath(context.extensionUri, "docs/tour.md")),
    ),
    showRules(context.extensionUri),
    suggestValues(own),
    showVersions(own),
    showPreviews(own, start),
    whenNeeded(() => void start()),
  );
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}
