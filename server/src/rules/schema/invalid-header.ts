import {
  columnAt,
  defineFileRule,
  type Edit,
  type HeaderSlip,
  headerSlipOf,
  type Report,
  rename,
  set,
  splice,
  unsafeFix,
} from "../api";
import { foreignDocumentsIn } from "../kops/validation/documents/foreign-document";

/** The line goes first, where people look for it. */
function addition({ at, apiVersion }: HeaderSlip): Edit {
  const { path, document } = at.source;
  const { node, children } = at.root;
  const start = children[0]?.entry?.start;
  if (at.isWritten || start === undefined || node?.kind !== "map" || node.flow) return set(at, apiVersion);
  const line = `apiVersion: ${apiVersion}\n${" ".repeat(columnAt(document.text, start))}`;
  return splice({ path, document, start, end: start }, line);
}

function reportOf(slip: HeaderSlip): Report {
  const { at, kind, apiVersion } = slip;
  const title = `Write apiVersion: ${apiVersion}`;
  const message = (cause: string): string => `This ${kind} is refused, because ${cause}. ${title}.`;
  if (at.key !== "apiVersion") {
    const edits = [...(at.string === apiVersion ? [] : [set(at, apiVersion)]), rename(at, "apiVersion")];
    return { at, on: "key", message: message("the key apiVersion is misspelt"), fixes: [unsafeFix(title, ...edits)] };
  }
  const fixes = [unsafeFix(title, addition(slip))];
  const written = at.string;
  if (written === undefined)
    return { at: at.isWritten ? at : at.root.child("kind"), message: message("it has no apiVersion"), fixes };
  if (/[“”„‘’«»`]/.test(written))
    return { at, message: message("typographic quotes are part of its apiVersion"), fixes };
  const cause = written.includes("/")
    ? "no such API group exists"
    : "its apiVersion needs a group, a slash and a version";
  return { at, message: message(cause), fixes };
}

export const invalidHeader = defineFileRule({
  id: "schema/invalid-header",
  severity: "error",
  summary: "The apiVersion of a kOps or Cluster API object is misspelt, incomplete or missing.",
  why: "kOps and kubectl refuse the object, and its fields are not checked until this is mended. A missing line is only a warning in a file with no sound object, which may be a fragment that a script completes.",
  link: "https://kubernetes.io/docs/concepts/overview/working-with-objects/#required-fields",
  example: {
    verbatim: true,
    bad: "apiVersion: kops.k8s.io\nkind: InstanceGroup\nspec:\n  role: Node\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nspec:\n  role: Node\n",
  },

  checkFile(file, { report }) {
    const slips = file.manifests.flatMap((manifest) => headerSlipOf(manifest) ?? []);
    if (slips.length === 0) return;
    const mayBeFragment = !file.manifests.some(({ isOurs }) => isOurs);
    const reportedElsewhere = new Set<unknown>(foreignDocumentsIn(file));
    for (const slip of slips.filter(({ at }) => !reportedElsewhere.has(at.source))) {
      report({ ...reportOf(slip), severity: mayBeFragment && !slip.at.isWritten ? "warning" : "error" });
    }
  },
});
