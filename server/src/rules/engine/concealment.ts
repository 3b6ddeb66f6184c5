import { bundledSchema } from "../../catalog/kinds";
import { concealer } from "../../model/secrets/messages";
import { withheldInPart } from "../../model/secrets/withheld-text";
import { Value } from "../../syntax/value";
import { type Manifest, manifestsIn, type Reading } from "../../workspace/index/manifest";
import type { Report } from "./rule";

/** A span does not know its file's CRDs, so only the bundled schemas vouch for its text. */
const BY_ITSELF: Reading = { schemaFor: bundledSchema, isPatch: () => false, overlaidIn: () => [] };

function withheldAt({ at }: Report): string[] {
  if (at instanceof Value) return [];
  const { path, document } = at;
  const part = { document, manifests: manifestsIn(path, document, BY_ITSELF) };
  return withheldInPart(part, at).map(({ start, end }) => document.text.slice(start, end));
}

/** A report without what no output may hold. Every report passes through here, so a rule cannot forget. */
export function concealed(report: Report, baseline?: Manifest): Report {
  const { at, names, fixes, related } = report;
  const values = [...(at instanceof Value ? [at] : []), ...(related ?? []).map((other) => other.at)];
  const earlier = baseline ? values.map(({ path }) => baseline.root.child(...path)) : [];
  const conceal = concealer({ values: [...values, ...earlier], texts: withheldAt(report), names });
  return {
    ...report,
    message: conceal(report.message),
    fixes: fixes?.map((fix) => ({ ...fix, title: conceal(fix.title) })),
    related: related?.map((other) => ({ ...other, message: conceal(other.message) })),
  };
}
