import { listed } from "../../base/wording";
import { applyBatches } from "../../syntax/edits/batch";
import { type Edit, rewrite } from "../../syntax/edits/edit";
import { formatPath, samePath } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import { type Manifest, manifestsIn, type Reading } from "../../workspace/index/manifest";
import type { View } from "../../workspace/index/view";
import { clusterOf } from "../../workspace/relations/membership";
import { follow } from "../../workspace/relations/relations";
import { type ClassOptions, classPatchEdits } from "./class-patches";
import { allIn, leftoversIn } from "./leftovers";
import { isCoreKindAt } from "./moves";
import { type Note, todo } from "./note";
import { tidying } from "./tidy";

interface Migration {
  /** The object in its new document, or the given one if nothing changed. */
  manifest: Manifest;
  /** About the values of the given object. */
  notes: Note[];
}

/** A move can be blocked by another that took its destination, so the remaining fields are tried again. */
const ROUNDS = 3;

const NETWORK_FIELDS = {
  podSubnet: "pods.cidrBlocks",
  serviceSubnet: "services.cidrBlocks",
  dnsDomain: "serviceDomain",
};

/** kubeadm's own ranges used to outrank the Cluster's. */
function networkNotes(networking: Value, cluster: Manifest | undefined): Note[] {
  return Object.entries(NETWORK_FIELDS).flatMap(([key, field]) => {
    const [at, other] = [networking.child(key), cluster?.get(`spec.clusterNetwork.${field}`)];
    const stated = other?.text ?? (other?.children.map(({ text }) => text).join(",") || undefined);
    const isSame = !at.text || at.text === (stated ?? (key === "dnsDomain" ? "cluster.local" : undefined));
    return !other || isSame
      ? []
      : todo(at, `${at.name} differs from the Cluster's ${other.fullName}, which now decides.`);
  });
}

/** Migrates objects to v1beta2 without touching the workspace. */
export class Migrator {
  private readonly templates = new Map<Manifest, Manifest>();

  constructor(
    private readonly view: View,
    private readonly reading: Reading,
    private readonly options: ClassOptions = {},
  ) {}

  /** An object that cannot be carried over whole stays at v1beta1. One that is half migrated goes as far as it can. */
  migrate(original: Manifest): Migration {
    const notes: Note[] = [];
    const note = (added: Note): void => void notes.push(added);
    const isOld = isCoreKindAt(original, "v1beta1");
    if ((!isOld && !isCoreKindAt(original, "v1beta2")) || original.document.unreadable)
      return { manifest: original, notes };
    const find = (reference: Value): Manifest | undefined => this.template(reference);
    const patchEdits =
      original.kind === "ClusterClass" ? classPatchEdits(original, { find, note, ...this.options }) : [];
    if (!isOld && leftoversIn(original.root, original.kind).length === 0) {
      return { manifest: this.edited(original, patchEdits), notes };
    }

    const leftovers = allIn(leftoversIn(original.root, original.kind, note));
    const apiVersion = original.root.child("apiVersion");
    let manifest = this.edited(original, [
      ...patchEdits,
      ...(isOld ? [[rewrite(apiVersion, "v1beta1", "v1beta2")]] : []),
    ]);
    for (let round = 0; round < ROUNDS; round++) {
      manifest = this.edited(
        manifest,
        leftoversIn(manifest.root, manifest.kind).map(({ edits }) => edits ?? []),
      );
    }
    const stuck = leftoversIn(manifest.root, manifest.kind).map(({ at, row, to }) => {
      const task = to ? `Write ${at.fullName} as v1beta2's ${formatPath(to)}` : `Remove ${at.fullName}`;
      const why = "an anchor, a template, an invalid value or another field is in the way";
      return todo(leftovers.find((first) => first.row === row)?.at ?? apiVersion, `${task} by hand: ${why}.`);
    });
    if (isOld && (stuck.length > 0 || !isCoreKindAt(manifest, "v1beta2"))) {
      const message = `${original.title} stays at v1beta1. To migrate the rest of it, set its apiVersion to v1beta2 and migrate again.`;
      return { manifest: original, notes: [todo(apiVersion, message), ...stuck] };
    }
    for (const { at } of leftovers.filter(({ at }) => at.key === "networking")) {
      notes.push(...networkNotes(at, clusterOf(this.view, original)));
    }
    manifest = this.tidied(manifest, apiVersion, note);
    const status = original.root.child("status");
    if (status.children.length > 0) note(todo(status, "status is not migrated. Remove it: the controllers write it."));
    return { manifest, notes: [...notes, ...stuck] };
  }

  private tidied(manifest: Manifest, at: Value, note: (note: Note) => void): Manifest {
    const { edits, dropped } = tidying(manifest);
    const names = listed(
      dropped.map(({ fullName }) => fullName),
      "and",
    );
    if (names) note({ at, level: "tidied", message: `Dropped what was empty or the default: ${names}.` });
    return this.edited(
      manifest,
      edits.map((edit) => [edit]),
    );
  }

  private template(reference: Value): Manifest | undefined {
    const found = follow(this.view, reference);
    if (found && !this.templates.has(found)) this.templates.set(found, this.migrate(found).manifest);
    const migrated = found && this.templates.get(found);
    return migrated && isCoreKindAt(migrated, "v1beta2") ? migrated : undefined;
  }

  private edited(manifest: Manifest, batches: Edit[][]): Manifest {
    const document = applyBatches(
      manifest.document,
      batches.filter((batch) => batch.length > 0),
    );
    if (document === manifest.document) return manifest;
    return (
      manifestsIn(manifest.path, document, this.reading).find(({ base }) => samePath(base, manifest.base)) ?? manifest
    );
  }
}
