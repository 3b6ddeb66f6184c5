import { parse } from "yaml";
import { once } from "../../base/memoize";
import { isOurGroup } from "../../catalog/kinds";
import { type CustomResourceDefinition, type DefinedKind, kindsFromCrd } from "../../catalog/openapi";
import { asList, asRecord, asText } from "../../syntax/loose";
import { splitDocuments } from "../../syntax/split";

/** One document that holds a CRD or a list of them. It is parsed when first asked for its kinds. */
export interface CrdDocument {
  /** Every name that follows a `kind:` in it, and so all the kinds that it may define. */
  mentions: Set<string>;
  /** Undefined if it cannot be read. */
  kinds: () => DefinedKind[] | undefined;
}

const CRD_KIND = /\bkind["']?\s*:\s*["']?CustomResourceDefinition\b/;
const KIND = /\bkind["']?\s*:\s*["']?([A-Z]\w*)/g;
const GROUP = /\bgroup["']?\s*:\s*["']?([a-z][\w.-]*)/g;
/** Charts wrap their CRDs in conditions, and add labels to them. */
const HELM_ACTION = /^[ \t]*\{\{.*\}\}[ \t]*$|(?<=^ {4}[\w./-]+: ).*\{\{.*$/gm;

export const mayHoldCrds = (text: string): boolean => text.includes("CustomResourceDefinition") && CRD_KIND.test(text);

const captured = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, name = ""]) => name);

function dataIn(document: string): unknown {
  const body = document.replace(/^---\s*/, "");
  // JSON, as pulled CRDs are stored, parses a hundred times faster as what it is.
  if (/^\{\s*"/.test(body)) return JSON.parse(body);
  return parse(document.replaceAll(HELM_ACTION, ""), { uniqueKeys: false, merge: true, logLevel: "error" });
}

function isOurCrd(data: unknown): data is CustomResourceDefinition {
  const { kind, spec } = asRecord(data);
  const { group, names } = asRecord(spec);
  return kind === "CustomResourceDefinition" && isOurGroup(asText(group) ?? "") && !!asText(asRecord(names).kind);
}

/** The CRDs of kOps and Cluster API groups in one document. Throws if it is neither YAML nor JSON. */
export function crdsIn(document: string): CustomResourceDefinition[] {
  const data = dataIn(document);
  return [data, ...asList(asRecord(data).items)].filter(isOurCrd);
}

export function crdDocumentsIn(text: string): CrdDocument[] {
  return (mayHoldCrds(text) ? splitDocuments(text) : [])
    .filter((document) => mayHoldCrds(document) && captured(document, GROUP).some(isOurGroup))
    .map((document) => ({
      mentions: new Set(captured(document, KIND)),
      kinds: once(() => {
        try {
          return crdsIn(document).flatMap(kindsFromCrd);
        } catch {
          return undefined;
        }
      }),
    }));
}
