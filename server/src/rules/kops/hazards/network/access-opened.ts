import { aboutChange, isEverywhere, kops } from "../../../api";
import { defineEditRule } from "../edit-rule";

const OPENED = {
  "spec.sshAccess": "SSH",
  "spec.kubernetesApiAccess": "the Kubernetes API",
  "spec.nodePortAccess": "every node port",
};

export const accessOpened = defineEditRule({
  id: "kops/access-opened",
  severity: "info",
  summary: "An edit opens SSH, the API or the node ports to every address.",
  why: "Whatever has a public address can then be reached from the whole internet. kops create cluster writes such a range by default, so it is noted only while an edit adds it.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#sshaccess",
  example: { before: "spec.nodePortAccess: null", bad: "spec.nodePortAccess: [::/0]" },
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report }) {
    for (const [path, what] of Object.entries(OPENED)) {
      const list = edit.field(path);
      const at = list.now.children.find(isEverywhere);
      if (!at || !list.old.isCertain || list.old.children.some(isEverywhere)) continue;
      report({
        ...aboutChange(list),
        at,
        message: `${at.string} opens ${what} to every address. List only the ranges that need it.`,
      });
    }
  },
});
