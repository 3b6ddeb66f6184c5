import {
  aboutChange,
  appliesIn,
  compareItems,
  defineRule,
  describeChange,
  differs,
  entriesFor,
  fieldOf,
  isClusterApiObject,
  KEYS_GUIDE,
  keyMapAt,
  type Manifest,
  shown,
  type Versions,
  WORKER_LISTS,
} from "../../../api";

/** The object, and each worker group that stays in its topology. */
function holdersIn(manifest: Manifest, baseline: Manifest): Versions[] {
  const whole = { now: manifest.root, old: baseline.root };
  if (manifest.kind !== "Cluster") return [whole];
  return [whole, ...WORKER_LISTS.flatMap((list) => compareItems(fieldOf(whole, `spec.topology.workers.${list}`)).kept)];
}

export const controllerMetadataEdited = defineRule({
  id: "cluster-api/controller-metadata-edited",
  severity: "warning",
  summary: "An edit removes or changes a label or annotation that a controller relies on.",
  why: "Controllers find their objects and keep their state by these keys. The API server admits the edit, and the effect shows only later.",
  link: KEYS_GUIDE,
  example: { kind: "Machine", before: "metadata.labels: {cluster.x-k8s.io/set-name: one}", bad: "metadata.labels: {}" },
  appliesTo: (manifest) => isClusterApiObject(manifest) || manifest.kind === "Secret",

  check(manifest, { report, baseline }) {
    if (!baseline || baseline.document.text === manifest.document.text) return;
    for (const holder of holdersIn(manifest, baseline)) {
      const spec = holder.now.parent ? holder.now : holder.now.get("spec");
      for (const maps of [fieldOf(holder, "metadata.labels"), fieldOf(holder, "metadata.annotations")]) {
        const place = keyMapAt(maps.old);
        for (const old of maps.old.children) {
          const known = place && entriesFor(String(old.key)).find((entry) => appliesIn(place, entry));
          if (!known?.reliedOn || (known.unless && !spec.get(known.unless).isAbsent)) continue;
          const edit = { now: maps.now.get([old.key]), old };
          const isRemoved = edit.now.isAbsent && !edit.now.isWritten && !old.isConditional;
          if (!isRemoved && !(known.reliedOn === "value" && differs(edit))) continue;
          const what = isRemoved ? `${old.key} is removed (it was ${shown(old)})` : describeChange(edit);
          report({ ...aboutChange(edit), message: `${known.ifEdited} Undo this edit: ${what}.` });
        }
      }
    }
  },
});
