import {
  CONTROL_PLANE_LABEL,
  type Format,
  labelKey,
  matching,
  type ObjectRule,
  placesIn,
  strictVersion,
} from "../../api";
import { observe } from "../../constraints/conditions";
import { checkTable, type Vocabulary } from "../../constraints/constraint-rule";
import { versionOrTag } from "./scope";

const imageTag: Format = {
  ...matching(/^[\w.-]*$/, "an image tag: letters, digits, _, . and -"),
  repair: (text) => text.replaceAll("+", "_"),
};

const RESERVED_TAINTS = /^node\.(?:cloudprovider\.)?kubernetes\.io\/(?!out-of-service$)/;

const vocabulary: Vocabulary = {
  project: "cluster-api",
  facts: {
    format(manifest) {
      const format = observe(placesIn(manifest, "KubeadmConfigSpec.format")[0]);
      return typeof format === "symbol" ? undefined : format;
    },
    controlPlaneLabel(manifest) {
      const label = manifest.label(CONTROL_PLANE_LABEL);
      return manifest.kind === "Machine" && (label.isUnknown ? undefined : label.isWritten);
    },
  },
  formats: {
    version: {
      expected: "a version with three numbers, such as v1.33.4",
      accepts: (text) => strictVersion(text) !== undefined,
      repair: (text) => versionOrTag(text)?.raw.replace(/^/, "v"),
    },
    "image-tag": imageTag,
    "coredns-tag": {
      ...imageTag,
      expected: "a version that is also an image tag, such as v1.12.1",
      accepts: (text) => imageTag.accepts(text) && versionOrTag(text) !== undefined,
    },
    "group-version": matching(
      /^[^/]+\/[^/]+$/,
      "a group and a version, such as infrastructure.cluster.x-k8s.io/v1beta1",
    ),
    "template-kind": {
      ...matching(/.Template$/, "the kind of a template, which ends in Template"),
      repair: (text) => (text === "Template" ? undefined : `${text.replace(/template$/i, "")}Template`),
    },
    "bootstrap-token": matching(/^[a-z\d]{6}\.[a-z\d]{16}$/, "6 lower-case letters or digits, a dot, and 16 more"),
    "partition-type": matching(
      /^(?:Linux(?:Swap|RAID|Extended)?|LVM|Fat32|NTFS|[\da-fA-F]{8}-(?:[\da-fA-F]{4}-){3}[\da-fA-F]{12})$/,
      "Linux, LinuxSwap, LinuxRAID, LinuxExtended, LVM, Fat32, NTFS or a GUID",
    ),
    "taint-key": {
      expected: "a label key outside node.kubernetes.io/ and node.cloudprovider.kubernetes.io/, which are reserved",
      accepts: (text) => labelKey.accepts(text) && !RESERVED_TAINTS.test(text),
    },
    "variable-name": matching(/^[^.]*$/, "a name without a dot"),
    "https-url": matching(/^https:\/\//i, "a URL that starts with https://"),
    "absolute-path": { ...matching(/^\//, "a path that starts with /"), repair: (text) => `/${text}` },
  },
};

/** The check that a table in `schemas/cluster-api/constraints/` describes. */
export const constraints = (name: string): ObjectRule["check"] =>
  checkTable(`cluster-api/constraints/${name}`, vocabulary);
