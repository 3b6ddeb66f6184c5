import { defineRule, holdsContents } from "../api";
import { type Fault, type Finder, reporting } from "./faults";
import { readToml } from "./toml";

const CRI = "io.containerd.grpc.v1.cri";

const tableAt = (data: unknown, ...keys: string[]): Record<string, unknown> =>
  Object(keys.reduce((table, key) => Object(table)[key], data));

const containerdFaults: Finder = ({ format, text }) => {
  const data = format.id === "containerd" && text ? readToml(text.text).data : undefined;
  if (!data || !text) return [];
  const faults: Fault[] = [];
  const refuse = (line: RegExp, says: string): void => {
    const at = text.text.search(line);
    if (at >= 0 && !text.hasTagOnLine(at)) faults.push({ at: text.lineSpan(at), says, tolerated: true });
  };
  const noPods = "No pod will start: containerd does not load its CRI plugin";
  if (data.version === 2n || data.version === 3n)
    refuse(
      /^[ \t]*\[plugins\.(?:[a-z]+|"[a-z]+")[.\]]/m,
      `containerd 2 ignores this table, and containerd 1 does not start with it. From version 2 of the configuration, give a plugin its full name, such as ${CRI}.`,
    );
  if ([data.disabled_plugins].flat().some((name) => name === "cri" || name === CRI))
    refuse(/^[ \t]*disabled_plugins/m, `${noPods}. Take it out of disabled_plugins.`);
  for (const plugin of [CRI, "io.containerd.cri.v1.images"]) {
    const registry = tableAt(data, "plugins", plugin, "registry");
    if (registry.config_path && Object.keys(tableAt(registry, "mirrors")).length > 0)
      refuse(
        /^[ \t]*config_path *= *["'][^"']/m,
        `${noPods} when config_path and mirrors are both set. Move the mirrors into that folder.`,
      );
  }
  return faults;
};

export const containerdConfiguration = defineRule({
  id: "embedded/containerd",
  severity: "warning",
  summary:
    "containerd ignores or refuses a part of its configuration, or comes up without the plugin that the kubelet needs.",
  why: "The file is valid TOML, so the mistake shows only on the node, which lacks the setting or never becomes ready.",
  link: "https://github.com/containerd/containerd/blob/main/docs/cri/config.md",
  example: {
    kind: "Cluster kops.k8s.io/v1alpha2",
    bad: 'spec.containerd.configOverride: "version = 2\\n[plugins.cri]\\n"',
    good: 'spec.containerd.configOverride: "version = 2\\n"',
  },
  appliesTo: holdsContents,
  check: reporting(containerdFaults),
});
