import { type Document, parseDocument } from "../../syntax/document";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { usersOf } from "../../workspace/relations/relations";
import { type Draft, rootOf } from "./draft";
import { lineOf } from "./file";

const namesOldVersion = (value: Value, kind: string): boolean =>
  (value.child("kind").text === kind && !!value.child("apiVersion").text?.endsWith("/v1beta1")) ||
  value.children.some((child) => namesOldVersion(child, kind));

/** Whether a class, as the draft has it, names a kind of template at v1beta1. */
export const keepsOldKind = (draft: Draft, path: string, document: Document, kind: string): boolean =>
  namesOldVersion(rootOf(path, parseDocument(draft.textOf(path, document))), kind);

/**
 * Undoes the migration of the templates that a class still refers to at v1beta1, since the result of its patches could
 * not be compared otherwise.
 */
export function holdTemplates(draft: Draft): void {
  const view = draft.workspace.view();
  const holds = ({ kind, path, document }: Manifest, template: Manifest): boolean =>
    kind === "ClusterClass" && keepsOldKind(draft, path, document, template.kind);
  for (const { file } of draft.changes) {
    for (const template of file.manifests.filter(
      ({ kind, base }) => /^Kubeadm.*Template$/.test(kind) && base.length === 0,
    )) {
      const { path, document } = template;
      const holder = usersOf(view, template).find((user) => holds(user, template));
      if (!holder || draft.textOf(path, document) === document.text) continue;
      draft.put(path, document, document.text);
      const [first, last] = [0, document.text.length - 1].map(
        (at) => file.lines.positionAt(file.startOf(document) + at).line,
      ) as [number, number];
      const message = `${template.title} stays at v1beta1 for as long as ${holder.title} uses it at that version.`;
      draft.notes = [
        ...draft.notes.filter((note) => note.path !== path || note.line < first || note.line > last),
        { path, line: lineOf(file, template.get("apiVersion")), level: "todo", message },
      ];
    }
  }
}
