import { type Edit, rewrite, UnsafeEdit } from "../../syntax/edits/edit";
import { entriesAlong } from "../../syntax/nodes";
import { type Path, samePath, startsWith } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import { type Manifest, manifestOf } from "../../workspace/index/manifest";
import { outlineOf, type PatchWrite, writesOf } from "../cluster-api/patches";
import { selectsWorkerClass, WORKER_LISTS } from "../cluster-api/topology";
import { type Note, todo } from "./note";
import { type Rewritten, rewritePatch } from "./patch-rewrite";

export interface ClassOptions {
  /** The class is in a chart's templates, where Helm takes any tag for its own. */
  isInChart?: boolean;
  /** For an overlay's patch of a class: whether the class itself goes on using a kind of template at v1beta1. */
  keepsOld?: (kind: string) => boolean;
}

interface Context extends ClassOptions {
  /** The template that a reference leads to, as v1beta2 has it. Undefined if it is not in view. */
  find: (reference: Value) => Manifest | undefined;
  note: (note: Note) => void;
}

const REFERENCES = {
  KubeadmControlPlaneTemplate: ["spec.controlPlane"],
  KubeadmConfigTemplate: WORKER_LISTS.flatMap((list) => [
    `spec.workers.${list}[].bootstrap`,
    `spec.workers.${list}[].template.bootstrap`,
  ]),
};

/** A patch that has been rewritten for one template. */
interface Applied extends Rewritten {
  write: PatchWrite;
  /** Its path and argument, as one key. */
  addition: string;
}

/** The patches that have run on one template so far. */
interface History {
  earlier: Applied[];
  added: Set<string>;
}

const isOld = (holder: Value): boolean => holder.child("apiVersion").string?.endsWith("/v1beta1") === true;

const bumped = (holder: Value): Edit => rewrite(holder.child("apiVersion"), "v1beta1", "v1beta2");

function childrenAt(value: Value, pattern: string): Value[] {
  return pattern
    .split(".")
    .reduce(
      (values, step) =>
        values.flatMap((own) => (step.endsWith("[]") ? own.child(step.slice(0, -2)).children : own.child(step))),
      [value],
    );
}

function selects(selector: Value, { path, root }: Value): boolean {
  if (path[1] !== "workers") return true;
  const key = path[2] === "machinePools" ? "machinePoolClass" : "machineDeploymentClass";
  return selectsWorkerClass(selector, key, root.child(...path.slice(0, 4), "class").text ?? "");
}

/**
 * Checks that the parent which a patch writes into still exists. Migration removes empty parents, and a JSON patch does
 * not create them.
 */
function checkPlace(current: Applied, template: Manifest, { earlier, added }: History): void {
  const { path, argument, write } = current;
  const needed = write.op === "add" ? path.slice(0, -1) : path;
  const makes = (other: Applied): boolean => {
    const inner: Path = needed.slice(other.path.length);
    const runs = samePath(other.write.group.path, write.group.path) || other.write.group.child("enabledIf").isAbsent;
    return (
      runs && startsWith(needed, other.path) && entriesAlong(outlineOf(other.write), inner).length === inner.length
    );
  };
  const place = template.root.child(...needed);
  if (!place.isWritten && !earlier.some(makes)) {
    throw new UnsafeEdit(`${template.title} has no ${place.fullName} in v1beta2, and a patch does not make parents`);
  }
  if (
    argument &&
    (place.children.some((item) => item.child("name").text === argument) || added.has(current.addition))
  ) {
    throw new UnsafeEdit(`it would repeat the argument ${argument} instead of replacing it`);
  }
}

function editsForKind(
  root: Value,
  kind: keyof typeof REFERENCES,
  { find, note, isInChart = false }: Context,
): Edit[][] {
  const isOfKind = (holder: Value): boolean => holder.child("kind").string === kind;
  const references = REFERENCES[kind]
    .flatMap((holder) => [...childrenAt(root, `${holder}.ref`), ...childrenAt(root, `${holder}.templateRef`)])
    .filter(isOfKind)
    .map((at) => ({ at, template: find(at), history: { earlier: [], added: new Set() } as History }));
  const old = references.map(({ at }) => at).filter(isOld);
  const batches = old.map((at) => [bumped(at)]);
  const problems = references
    .filter(({ at, template }) => isOld(at) && !template)
    .map(({ at }) =>
      todo(
        at,
        `${at.fullName} and the patches for it stay at v1beta1, since the ${kind} is not in view. Migrate the class together with its templates.`,
      ),
    );

  for (const group of childrenAt(root, "spec.patches[]")) {
    if (group.child("external").isWritten && old.length > 0) {
      problems.push(
        todo(
          group,
          `The ${kind} stays at v1beta1 in this class, since the extension of ${group.fullName} may expect that version.`,
        ),
      );
    }
    for (const definition of group.child("definitions").children) {
      const selector = definition.child("selector");
      if (!isOfKind(selector) || !isOld(selector)) continue;
      const selected = references.filter(({ at }) => selects(selector, at));
      const edits = [bumped(selector)];
      for (const write of writesOf(manifestOf(root)).filter(({ at }) => startsWith(at.path, definition.path))) {
        const patch = write.at;
        try {
          const rewritten = rewritePatch(patch, kind, isInChart);
          const current = {
            ...rewritten,
            write,
            addition: JSON.stringify([rewritten.path, rewritten.argument]),
          };
          for (const { template, history } of selected) {
            if (template) checkPlace(current, template, history);
            history.earlier.push(current);
            history.added.add(current.addition);
          }
          edits.push(...current.edits);
        } catch (error) {
          if (!(error instanceof UnsafeEdit)) throw error;
          problems.push(
            todo(
              patch.child("path"),
              `${patch.fullName} cannot be rewritten: ${error.message}. The class goes on using the ${kind} at v1beta1.`,
            ),
          );
        }
      }
      batches.push(edits);
    }
  }
  problems.forEach(note);
  return problems.length > 0 ? [] : batches;
}

/**
 * Moves a class's references to kubeadm templates to v1beta2, with the patches that select them. A selector must name
 * the version of its reference, so for each kind of template either all of them change or none does.
 */
export const classPatchEdits = ({ root }: Manifest, context: Context): Edit[][] =>
  (["KubeadmControlPlaneTemplate", "KubeadmConfigTemplate"] as const).flatMap((kind) =>
    context.keepsOld?.(kind) ? [] : editsForKind(root, kind, context),
  );
