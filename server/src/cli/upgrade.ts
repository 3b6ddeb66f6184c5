import { Command } from "commander";
import { atLeast, type Minor, minorOf } from "../base/minors";
import { counted } from "../base/wording";
import { kopsReleases, newestKubernetes } from "../catalog/releases";
import type { Analysis } from "../features/analysis";
import { locationOf } from "../features/ranges";
import { fixObstacles } from "../features/upgrade/fix";
import { type Goal, type Plan, type PlannedStep, planUpgrades } from "../features/upgrade/plan";
import { oldestClusterApiFor } from "../features/upgrade/preview";
import { isBlocker, summarize } from "../features/upgrade/summary";
import { UserError } from "../host/host";
import type { Finding } from "../rules/engine/finding";
import { Manifest } from "../workspace/index/manifest";
import type { Pin } from "../workspace/settings/version-files";
import { loadInputs, save, startRun, versionFlag } from "./inputs";
import { colors, complain, displayPath, EXIT, printable } from "./terminal";

interface UpgradeOptions {
  kubernetes?: Pin;
  kops?: Pin;
  fix?: boolean;
}

function withinData(tool: string, wanted: Pin | undefined, newest: Minor): Minor | undefined {
  const minor = minorOf(wanted?.version);
  if (!minor || atLeast(newest, minor)) return minor;
  complain(`${tool} ${minor} is newer than the bundled data, so the plan ends at ${newest}.`);
  return newest;
}

function goalOf(options: UpgradeOptions): Goal {
  const kubernetes = withinData("Kubernetes", options.kubernetes, newestKubernetes());
  const kops = withinData("kOps", options.kops, kopsReleases().at(-1)?.release ?? "");
  if (kubernetes && kops && !atLeast(kops, kubernetes)) {
    throw new UserError(`Kubernetes ${kubernetes} needs kOps ${kubernetes} or later, not ${kops}.`);
  }
  return { kubernetes, kops };
}

function headingOf({ subject }: Plan, { from, to }: PlannedStep): string {
  if (from.kubernetes === to.kubernetes) return `kOps ${to.kops}, still on Kubernetes ${to.kubernetes}`;
  if (subject.isKops) return `Kubernetes ${to.kubernetes}, with kOps ${to.kops ?? `${to.kubernetes} or later`}`;
  const oldest = oldestClusterApiFor(to.kubernetes);
  if (!oldest) return `Kubernetes ${to.kubernetes}, which no known Cluster API release supports`;
  return `Kubernetes ${to.kubernetes}, with Cluster API ${to.clusterApi ?? `${oldest} or later`}`;
}

function describeFinding({ workspace }: Analysis, finding: Finding): string {
  const { span, message, rule, fixes } = finding;
  const { line = 0, character = 0 } = locationOf(workspace, span)?.range.start ?? {};
  const label = { error: colors.red("blocker"), warning: colors.yellow("warning"), info: "note" }[finding.severity];
  const place = `${displayPath(span.path)}:${line + 1}:${character + 1}`;
  const fix = fixes[0] && `\n       fix${fixes[0].safe ? " (--fix)" : ""}: ${printable(fixes[0].title)}`;
  return `     ${printable(place)}: ${label}: ${printable(message)} ${colors.dim(`[${rule.id}]`)}${fix ?? ""}`;
}

function describePlan(analysis: Analysis, plan: Plan): string {
  const { subject, start, steps } = plan;
  const title = colors.bold(printable(`${subject.title} in ${displayPath(subject.path)}`));
  if (!start) return `${title}: its Kubernetes version is not stated; give kubernetesVersion in .cluster-yaml.yaml.`;
  const lines = steps.flatMap((step, index) => [
    `  ${index + 1}. ${headingOf(plan, step)}: ${summarize(step.obstacles)}`,
    ...[...step.obstacles, ...step.notes].map((finding) => describeFinding(analysis, finding)),
  ]);
  const heading = `${title}, on Kubernetes ${start.kubernetes}`;
  return steps.length > 0 ? [heading, ...lines].join("\n") : `${heading}: nothing to do.`;
}

async function upgrade(inputs: string[], options: UpgradeOptions): Promise<void> {
  if (options.fix && inputs.includes("-")) throw new UserError("upgrade --fix works on files, not on standard input.");
  const goal = goalOf(options);
  const run = startRun();
  const { analysis } = run;
  const paths = await loadInputs(analysis, inputs);
  const manifests = (): Manifest[] => paths.flatMap((path) => analysis.workspace.file(path)?.manifests ?? []);

  let plans = planUpgrades(analysis, manifests(), goal);
  if (plans.length === 0) throw new UserError("No cluster with a Kubernetes version was found in these paths.");
  const fixed = (options.fix ? paths : []).filter((path) => {
    const file = analysis.workspace.file(path);
    return file && save(analysis, path, fixObstacles(analysis, file, plans));
  });
  if (fixed.length > 0) plans = planUpgrades(analysis, manifests(), goal);

  const obstacles = plans.flatMap(({ steps }) => steps.flatMap((step) => step.obstacles));
  const outcome = `${counted(plans.length, "cluster")}: ${summarize(obstacles)}`;
  const summary = fixed.length > 0 ? `${outcome}; fixed ${counted(fixed.length, "file")}.` : `${outcome}.`;
  process.stdout.write(`${[...plans.map((each) => describePlan(analysis, each)), summary].join("\n\n")}\n`);
  const verdict = obstacles.some(isBlocker) ? EXIT.findings : EXIT.clean;
  process.exitCode = run.exitCode(plans.every(({ start }) => start) ? verdict : EXIT.failure);
}

export const upgradeCommand = (): Command =>
  new Command("upgrade")
    .description("plan an upgrade, one minor at a time")
    .argument("[path...]", "files or folders (default: the current folder)")
    .option("--kubernetes <version>", "the Kubernetes to reach (default: the next minor)", versionFlag)
    .option("--kops <version>", "the kOps release to reach", versionFlag)
    .option("--fix", "apply the safe fixes")
    .action(upgrade);
