import { dirname, join, sep } from "node:path";
import type { CustomResourceDefinition } from "../../catalog/openapi";
import { UserError } from "../../host/host";

/** Where pulled CRDs are kept, under the folder that they hold for. */
export const STORE = join(".cluster-yaml", "crds");

const FORMAT = 1;
const HEADER = /^# cluster-yaml crds: format (\d+), pulled (\S+)/;
const PULLED_RELEASE = /^# cluster-yaml crds: .* from (\S+) (v?\d\S*)/;

export const isStored = (path: string): boolean => dirname(path).endsWith(sep + STORE);

/** One pull as a YAML file: a header, then each CRD as a line of JSON, so that it can be parsed alone. */
export function storedText(source: string, crds: CustomResourceDefinition[], time: Date): string {
  const documents = crds.map(({ spec }) => `---\n${JSON.stringify({ kind: "CustomResourceDefinition", spec })}\n`);
  return `# cluster-yaml crds: format ${FORMAT}, pulled ${time.toISOString()} from ${source}\n${documents.join("")}`;
}

/** The provider and tag that a stored file was pulled from, if it was pulled by tag. */
export function pulledReleaseOf(text: string): { id: string; tag: string } | undefined {
  const [, id, tag] = PULLED_RELEASE.exec(text) ?? [];
  return id && tag ? { id, tag } : undefined;
}

/** When a stored file was pulled, in a form that sorts. Undefined for any other file. */
export function pullTimeOf(path: string, text: string): string | undefined {
  const [, format, time] = HEADER.exec(text) ?? [];
  if (format === undefined || Number(format) === FORMAT) return time;
  throw new UserError(
    `${path} is in format ${format}, which this version cannot read. Upgrade, or pull the CRDs again.`,
  );
}
