import { Command } from "commander";
import { closest } from "../base/similar";
import { didYouMean, listed, quote } from "../base/wording";
import { bundledKindNames } from "../catalog/kinds";
import { jsonSchemaOf } from "../features/json-schema";
import { specimensOf } from "../features/specimens";
import { UserError } from "../host/host";
import type { Pin } from "../workspace/settings/version-files";
import { startRun, versionFlag } from "./inputs";
import { EXIT } from "./terminal";

interface SchemaOptions {
  apiVersion?: string;
  kopsVersion?: Pin;
  clusterApiVersion?: Pin;
}

function printSchema(kind: string, { apiVersion, kopsVersion, clusterApiVersion }: SchemaOptions): void {
  const run = startRun({ kops: kopsVersion, clusterApi: clusterApiVersion });
  const specimens = specimensOf(run.analysis, kind);
  if (specimens.length === 0) {
    const likely = closest(kind, bundledKindNames());
    throw new UserError(`There is no bundled kind ${quote(kind)}.${didYouMean(likely)}`);
  }
  const manifest = specimens.find((specimen) => !apiVersion || specimen.apiVersion === apiVersion);
  if (!manifest) {
    const versions = specimens.map((specimen) => specimen.apiVersion);
    throw new UserError(`${kind} exists in ${listed(versions, "and")}.`);
  }
  const schema = jsonSchemaOf(manifest, run.analysis.checker.targetOf(manifest).release);
  process.stdout.write(`${JSON.stringify(schema, undefined, 2)}\n`);
  process.exitCode = run.exitCode(EXIT.clean);
}

export const schemaCommand = (): Command =>
  new Command("schema")
    .description("print a kind's JSON Schema, for other tools")
    .argument("<kind>", "such as InstanceGroup or MachineDeployment")
    .option("--api-version <group/version>", "default: the newest; for Cluster, that of kOps")
    .option("--kops-version <version>", "the kOps release to describe", versionFlag)
    .option("--cluster-api-version <version>", "the Cluster API release to describe", versionFlag)
    .action(printSchema);
