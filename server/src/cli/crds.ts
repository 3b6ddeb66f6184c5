import { Command } from "commander";
import { counted } from "../base/wording";
import { repositoryOf } from "../host/git";
import { UserError } from "../host/host";
import { nodeHost } from "../host/node-host";
import { pullCrds } from "../workspace/crds/pull";
import { displayPath } from "./terminal";

async function pull(providers: string[], options: { context?: string; mirror?: string }): Promise<void> {
  if (options.context !== undefined && providers.length > 0)
    throw new UserError("Give --context or providers, not both.");
  if (options.mirror !== undefined && providers.length === 0) throw new UserError("--mirror needs a provider.");
  const root = repositoryOf(nodeHost, process.cwd()) ?? process.cwd();
  for (const { path, source, crds } of await pullCrds({ root, providers, ...options })) {
    process.stdout.write(`Stored ${counted(crds.length, "CRD")} from ${source} in ${displayPath(path)}\n`);
  }
}

export const crdsCommand = (): Command =>
  new Command("crds")
    .description("manage the CRDs that take precedence over the bundled schemas")
    .addCommand(
      new Command("pull")
        .description("store the CRDs of your management cluster, or of providers' releases, in .cluster-yaml/crds")
        .argument("[provider...]", "such as aws or aws@v2.9.0 (default: the cluster, through kubectl)")
        .option("--context <name>", "the kubeconfig context to read")
        .option("--mirror <url>", "download releases from here instead of https://github.com")
        .action(pull),
    );
