import { Command } from "commander";
import { explain } from "../features/explain";
import { plainText } from "../features/markdown";
import { startRun } from "./inputs";
import { EXIT } from "./terminal";

export const explainCommand = (): Command =>
  new Command("explain")
    .description("describe a rule or a field")
    .argument("<subject>", "a rule such as schema/unknown-key, or a field such as Cluster.spec.kubelet.maxPods")
    .action((subject: string) => {
      const run = startRun();
      process.stdout.write(`${plainText(explain(run.analysis, subject))}\n`);
      process.exitCode = run.exitCode(EXIT.clean);
    });
