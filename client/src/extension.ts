import { commands, type ExtensionContext, workspace } from "vscode";
import { LanguageClient, type LanguageClientOptions, TransportKind } from "vscode-languageclient/node";
import { withoutRepeats } from "./red-hat";
import { showList } from "./show-list";
import { showVersions } from "./status-bar";

const SCHEMES = ["file", "untitled"];
const TEMPLATES = "**/*.{tmpl,tpl,gotmpl,j2,jinja,jinja2,tftpl,template,envsubst,yaml.in,yml.in}";

let client: LanguageClient | undefined;

const options: LanguageClientOptions = {
  documentSelector: [
    ...SCHEMES.flatMap((scheme) => ["yaml", "helm", "json"].map((language) => ({ scheme, language }))),
    { scheme: "file", pattern: TEMPLATES },
  ],
  middleware: {
    handleDiagnostics: (uri, diagnostics, next) => next(uri, withoutRepeats(uri, diagnostics)),
    executeCommand: (command, args, next) =>
      command === "clusterYaml.showList" ? showList(args[0]) : next(command, args),
  },
  initializationOptions: () => ({
    ...workspace.getConfiguration().get<object>("clusterYaml"),
    trusted: workspace.isTrusted,
  }),
};

export async function activate(context: ExtensionContext): Promise<void> {
  const server = { module: context.asAbsolutePath("dist/cli.js"), args: ["lsp"], transport: TransportKind.stdio };
  const started = new LanguageClient("clusterYaml", "Cluster YAML", server, options);
  client = started;
  context.subscriptions.push(
    commands.registerCommand("clusterYaml.restart", () => started.restart()),
    // The server learns of trust when it starts.
    workspace.onDidGrantWorkspaceTrust(() => started.restart()),
    showVersions(started),
  );
  await started.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}
