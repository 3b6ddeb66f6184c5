import { defineFileRule, newestKubernetes, versionFieldOf } from "../api";

export const newerVersion = defineFileRule({
  id: "schema/newer-version",
  severity: "info",
  summary: "A version is newer than the bundled data.",
  why: "It is treated as the newest known one, and a field, flag or gate that the data lacks is never an error.",
  link: "https://kubernetes.io/releases/",
  example: {
    verbatim: true,
    bad: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  kubernetesVersion: 1.99.0\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  kubernetesVersion: 1.34.1\n",
  },

  checkFile(file, { report, targetOf }) {
    const stating = file.manifests.filter((manifest) => manifest.isOurs && versionFieldOf(manifest)?.isSet);
    for (const manifest of stating.length > 0 ? stating : file.manifests.filter(({ isOurs }) => isOurs).slice(0, 1)) {
      const { newerKubernetes, beyondData, tool, pin, release } = targetOf(manifest);
      if (!newerKubernetes && !(beyondData && pin)) continue;
      const [stated, known] = newerKubernetes
        ? [`Kubernetes ${newerKubernetes}`, newestKubernetes()]
        : [`${tool} ${pin?.version}`, release];
      const field = versionFieldOf(manifest);
      const at = newerKubernetes && field?.isSet ? field : manifest.get("apiVersion");
      return report({ at, message: `${stated} is newer than the bundled data, so it is checked as ${known}.` });
    }
  },
});
