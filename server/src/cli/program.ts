import { Command, CommanderError, Option } from "commander";
import { describeFailure } from "../features/analysis";
import { withoutCredentials } from "../model/secrets/policy";
import { checkCommand } from "./check";
import { crdsCommand } from "./crds";
import { explainCommand } from "./explain";
import { migrateCommand } from "./migrate";
import { renderCommand } from "./render";
import { schemaCommand } from "./schema";
import { complain, EXIT } from "./terminal";
import { upgradeCommand } from "./upgrade";

const lspCommand = (startServer: () => void): Command =>
  new Command("lsp")
    .description("run the language server on standard input and output")
    .option("--stdio", "accepted for editors that pass it; there is no other transport")
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .action(startServer);

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().showHelpAfterError("Add --help for the usage.");
  // A usage error repeats the argument, which may be a URL with a password.
  command.configureOutput({ outputError: (message, write) => write(withoutCredentials(message)) });
  command.commands.forEach(throwInsteadOfExiting);
}

export async function runProgram(version: string, startServer: () => void): Promise<void> {
  const program = new Command("cluster-yaml").description("Checks kOps and Cluster API manifests.").version(version);
  const commands = [
    checkCommand(),
    renderCommand(),
    upgradeCommand(),
    migrateCommand(),
    explainCommand(),
    schemaCommand(),
    crdsCommand(),
    lspCommand(startServer),
  ];
  for (const command of commands) program.addCommand(command);
  throwInsteadOfExiting(program);
  // A reader such as `head` may leave early. The exit code still tells the outcome.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    complain(`Cannot write the output: ${error.message}.`);
    process.exitCode = EXIT.failure;
  });
  try {
    await program.parseAsync();
  } catch (error) {
    const isUsage = error instanceof CommanderError;
    if (!isUsage) complain(describeFailure(error));
    process.exitCode = isUsage && error.exitCode === 0 ? EXIT.clean : EXIT.failure;
  }
}
