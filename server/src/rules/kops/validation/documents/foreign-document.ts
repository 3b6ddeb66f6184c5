import {
  bundledSchema,
  defineFileRule,
  headerSlipOf,
  isKopsObject,
  type Manifest,
  manualFix,
  type Report,
  remove,
  type SourceFile,
  safeFix,
  set,
} from "../../../api";
import { isGoTemplate, isKopsInput } from "./input";

const API_VERSION = "kops.k8s.io/v1alpha2";

function withoutApiVersion(manifest: Manifest): Report {
  const at = manifest.get("apiVersion");
  const isKopsKind = bundledSchema(API_VERSION, manifest.kind) !== undefined;
  return {
    at,
    message: "This document has no apiVersion, so kOps cannot read the file.",
    fixes: isKopsKind ? [safeFix(`Set apiVersion to ${API_VERSION}`, set(at, API_VERSION))] : [],
  };
}

const isSchedulerConfig = ({ kind }: Manifest): boolean => kind === "KubeSchedulerConfiguration";

function faultOf(manifest: Manifest, firstScheduler: Manifest | undefined): Report | undefined {
  if (manifest.get("apiVersion").isAbsent) return withoutApiVersion(manifest);
  if (!isSchedulerConfig(manifest)) {
    const message = `"kops replace -f" refuses a file with this ${manifest.kind}. Only "kops create -f" stores it, as an extra object of the cluster.`;
    return manifest.get("apiVersion").isSet ? { at: manifest.get("kind"), message, severity: "info" } : undefined;
  }
  if (manifest !== firstScheduler) {
    const message =
      "kops update cluster stops: a cluster takes one KubeSchedulerConfiguration. Merge this into the first.";
    return { at: manifest.get("kind"), message, releases: { since: "1.25" } };
  }
  const connection = manifest.get("clientConnection");
  if (connection.isSet && connection.node?.kind !== "map") {
    return { at: connection, message: "clientConnection must be a mapping.", releases: { since: "1.25" } };
  }
  const at = connection.get("kubeconfig");
  if (!at.string) return undefined;
  return {
    at,
    message: "kubeconfig is refused: kOps sets the scheduler's connection itself.",
    releases: { since: "1.25" },
    fixes: [manualFix("Remove kubeconfig", remove(at))],
  };
}

/** The documents that this rule judges. A slip in an apiVersion that is written has a rule of its own. */
export function foreignDocumentsIn(file: SourceFile): Manifest[] {
  const foreign = file.manifests.filter((manifest) => !isKopsObject(manifest) && !headerSlipOf(manifest)?.at.isWritten);
  return foreign.length === 0 || !isKopsInput(file) || isGoTemplate(file) ? [] : foreign;
}

export const foreignDocument = defineFileRule({
  id: "kops/foreign-document",
  severity: "error",
  summary: "A file for kOps holds a document that is not a kOps object.",
  why: "kOps reads every document of a file, and stops at one without an apiVersion. It takes Kubernetes objects only when it creates the cluster, and only one KubeSchedulerConfiguration, without a kubeconfig.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#kubescheduler",
  example: {
    versions: "kops=1.36",
    verbatim: true,
    bad: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata:\n  name: prod.example.com\n---\napiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\nclientConnection:\n  kubeconfig: /etc/kubeconfig\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata:\n  name: prod.example.com\n",
  },

  checkFile(file, { report }) {
    const foreign = foreignDocumentsIn(file);
    const firstScheduler = foreign.find(isSchedulerConfig);
    for (const manifest of foreign) {
      const fault = faultOf(manifest, firstScheduler);
      if (fault) report(fault);
    }
  },
});
