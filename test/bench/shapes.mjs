import { classWith, controlPlane, deployment, healthCheck } from "./cluster-api.mjs";
import { kopsFile, times } from "./workloads.mjs";

const lines = (count, make) => times(count, (index) => `${make(index)}\n`).join("");

const CLUSTER = kopsFile(0);
const GROUP = kopsFile(4).split("---\n").at(-1);

const withLabels = (labels) => GROUP.replace("  nodeLabels:\n", () => `  nodeLabels:\n${labels}`);

const subnet = (index) =>
  `  - name: s${index}\n    cidr: 172.20.${128 + (index >> 6)}.${(index % 64) * 4}/30\n    type: Public\n    zone: eu-west-1a`;

const checkedDeployment = (index) => `${deployment(`workers-${index}`)}---\n${healthCheck(`workers-${index}`)}`;

const overlay = (index) => [
  [`overlays/${index}/kustomization.yaml`, "resources:\n- ../../base\npatches:\n- path: size.yaml\n"],
  [`overlays/${index}/size.yaml`, `${GROUP.slice(0, GROUP.indexOf("spec:"))}spec:\n  maxSize: ${index + 1}\n`],
];

/** Each makes a text, or files by their names, that grow with a count. */
export const GROWING = [
  { name: "groups in a file", count: 500, make: kopsFile },
  { name: "subnets", count: 500, make: (count) => CLUSTER.replace("  subnets:\n", `$&${lines(count, subnet)}`) },
  { name: "keys of a map", count: 5000, make: (count) => withLabels(lines(count, (index) => `    key${index}: a`)) },
  {
    name: "deployments, each with a health check",
    count: 100,
    make: (count) => [controlPlane(), ...times(count, checkedDeployment)].join("---\n"),
  },
  { name: "variables and patches of a class", count: 200, make: classWith },
  {
    name: "lines that a template prints",
    count: 1000,
    make: (count) => withLabels(lines(count, (index) => `    key${index}: a\n    {{ .more${index} }}`)),
  },
  {
    name: "nested template definitions",
    count: 1000,
    make: (count) => lines(count, (index) => `{{ define "a${index}" }}`) + lines(count, () => "{{ end }}") + GROUP,
  },
  {
    name: "overlays of one base",
    count: 100,
    make: (count) => ({
      "base/kustomization.yaml": "resources:\n- cluster.yaml\n",
      "base/cluster.yaml": kopsFile(4),
      ...Object.fromEntries(times(count, overlay).flat()),
    }),
  },
];
