import { atLeast, bundledProviderOf, defineRule, isCoreKindAt, own, versionOf } from "../../api";
import { bookSource } from "../links";
import { adviceToMove, announced, appliesTo, successorOf } from "./api-version";

export const deprecatedVersion = defineRule({
  id: "cluster-api/deprecated-version",
  severity: "info",
  summary: "This kind or API version is deprecated.",
  why: "It still works, and a later release stops serving it. Cluster API plans that for v1beta1 of its own kinds in 1.16, in April 2027. Providers number their API versions themselves.",
  steps: [
    'For the core and kubeadm kinds, run "cluster-yaml migrate --write" or use the code action on the apiVersion line.',
  ],
  link: bookSource("reference/versions"),
  example: { kind: "Cluster cluster.x-k8s.io/v1beta1", bad: "", good: "apiVersion: cluster.x-k8s.io/v1beta2" },
  appliesTo,

  check(manifest, { report, target }) {
    const { schema, kind, apiVersion } = manifest;
    if (!schema?.deprecatedSince || !atLeast(target.release, schema.deprecatedSince)) return;
    const at = manifest.get("apiVersion");
    const isCore = schema.project.id === "cluster-api";
    const successor = successorOf(schema, target.release);
    const gone = isCore && !successor ? own(announced().kinds, kind) : undefined;
    if (gone) {
      const message = `${kind} is deprecated, and ${target.tool} plans to remove it in ${gone.removedIn}. ${gone.replacement} replaces it.`;
      return report({ at: manifest.get("kind"), tags: ["deprecated"], message });
    }
    const plan = isCore ? own(announced().versions, versionOf(apiVersion)) : undefined;
    const when = isCore
      ? `since ${target.tool} ${schema.deprecatedSince}`
      : `in ${bundledProviderOf(manifest) ?? "its CRD"}`;
    const end = plan ? `, and is not to be served from ${plan.unservedSince} (${plan.plannedFor})` : "";
    const advice = isCoreKindAt(manifest, "v1beta1")
      ? ' "cluster-yaml migrate" moves it to v1beta2.'
      : adviceToMove(successor);
    report({ at, tags: ["deprecated"], message: `${kind} at ${apiVersion} is deprecated ${when}${end}.${advice}` });
  },
});
