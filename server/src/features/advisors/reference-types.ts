import { bundledKinds, bundledSchema, groupOf, inOrderOfPreference } from "../../catalog/kinds";
import { placesIn, wantedKinds } from "../../model/cluster-api/fields";
import { samePath } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import { manifestOf } from "../../workspace/index/manifest";
import type { Advisor } from "./advisor";

/** How the kind that a reference names must end. */
function endingFor(reference: Value): string | undefined {
  const isAt = (field: string): boolean =>
    placesIn(manifestOf(reference), field).some(({ path }) => samePath(path, reference.path));
  return Object.entries(wantedKinds()).find(([field]) => isAt(field))?.[1];
}

/** Other groups have kinds that end in the same way, such as a kOps Cluster. */
function roleOf(ending: string): string {
  if (ending.startsWith("Config")) return "bootstrap.";
  return ending.startsWith("ControlPlane") ? "controlplane." : "infrastructure.";
}

/** Offers the groups, API versions and kinds that suit a reference, those of the workspace's objects first. */
export const referenceTypes: Advisor = {
  values({ key, parent }, { workspace }) {
    const ending = parent && (key === "kind" || key === "apiGroup" || key === "apiVersion") && endingFor(parent);
    if (!ending) return [];
    const suitable = inOrderOfPreference(
      bundledKinds().filter(({ apiVersion, kind }) => kind.endsWith(ending) && apiVersion.includes(roleOf(ending))),
    );
    const group = parent.child("apiGroup").string ?? groupOf(parent.child("apiVersion").string ?? "");
    const agreeing = suitable.filter(({ apiVersion, kind }) =>
      key === "kind" ? groupOf(apiVersion) === group : kind === parent.child("kind").string,
    );
    const offered = agreeing.length > 0 ? agreeing : suitable;
    const used = offered.filter(({ apiVersion, kind }) =>
      workspace.ofKind(kind).some((object) => object.apiVersion === apiVersion),
    );
    return [...used, ...offered].map(({ apiVersion, kind, project }) => {
      if (key === "apiGroup") return { text: groupOf(apiVersion) };
      if (key === "kind") return { text: kind, detail: project.title };
      return {
        text: apiVersion,
        deprecated: agreeing.length > 0 && !!bundledSchema(apiVersion, kind)?.deprecatedSince,
      };
    });
  },
};
