import { defineRule, ofProject, quote } from "../../api";

const KIND = "HetznerBareMetalHost";

export const repeatedHost = defineRule({
  id: "hetzner/repeated-host",
  severity: "error",
  summary: "Two hosts stand for the same bare-metal server.",
  why: "The provider refuses a host whose serverID another one has, in any namespace.",
  link: "https://github.com/syself/cluster-api-provider-hetzner",
  example: {
    kind: KIND,
    bad: `spec.serverID: 1\n---\nkind: ${KIND}\nmetadata.name: other\nspec.serverID: 1`,
    good: "spec.serverID: 2",
  },
  appliesTo: ofProject("hetzner")(KIND),

  check(host, { report, workspace }) {
    const at = host.get("spec.serverID");
    if (at.number === undefined) return;
    // Another file may be meant for another management cluster.
    const first = workspace
      .inFile(host.path)
      .find((other) => other.kind === KIND && other.get("spec.serverID").number === at.number);
    if (!first || first.name === host.name) return;
    report({ at, message: `The Hetzner provider refuses this: the host ${quote(first.name)} has the same serverID.` });
  },
});
