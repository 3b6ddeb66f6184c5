import { classWith, deployment, kopsFile, starter, times } from "./workloads.mjs";

const lines = (count, make) => times(count, (index) => `${make(index)}\n`).join("");

const CLUSTER = kopsFile(0);
const GROUP = kopsFile(4).split("---\n").at(-1);

const withLabels = (labels) => GROUP.replace("  nodeLabels:\n", () => `  nodeLabels:\n${labels}`);

const subnet = (index) =>
  `  - name: s${index}\n    cidr: 172.20.${128 + (index >> 6)}.${(index % 64) * 4}/30\n    type: Public\n    zone: eu-west-1a`;

const healthCheck = (index) => starter("health-check").replaceAll("workers", `workers-${index}`);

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
    make: (count) =>
      [starter("control-plane"), ...times(count, deployment), ...times(count, healthCheck)].join("---\n"),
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

const doubling = (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]`;

const denseItem = (id) => `- - - - key: a # ${id}`;

/** Named as the errors name the limits. */
export const PAST_LIMITS = [
  { name: "bytes in a file", make: () => GROUP + "#".repeat(10_000_000) },
  { name: "lines and commas in a file", make: () => withLabels(lines(250_000, (index) => `    key${index}: a`)) },
  { name: "documents in a file", make: () => GROUP + "---\n".repeat(20_001) },
  {
    name: "YAML tokens in a document",
    where: "on one line",
    make: () => `${GROUP}a: {${times(100_000, (index) => `key${index}: a`).join(", ")}}`,
  },
  {
    name: "YAML tokens in a document",
    where: "on many lines",
    make: () => withLabels(lines(100_000, (index) => `    key${index}: a`)),
  },
  {
    name: "YAML tokens in a document",
    where: "in a list",
    make: () => `${GROUP}a:\n${lines(30_000, denseItem)}`,
  },
  {
    name: "YAML tokens in a document",
    where: "in a template",
    make: () => withLabels(lines(20_000, (index) => `    key${index}: {{- toYaml .a | nindent 6 }}`)),
  },
  {
    name: "YAML tokens in a file",
    where: "in long lists",
    make: () =>
      times(9, (part) => `${GROUP}a:\n${lines(25_000, (index) => denseItem(`${part}.${index}`))}`).join("---\n"),
  },
  {
    name: "YAML tokens in a file",
    where: "in a template",
    make: () =>
      times(9, () => `${GROUP}a:\n${lines(25_000, (index) => `- - - key: {{ .a }} # ${index}`)}`).join("---\n"),
  },
  {
    name: "YAML tokens in a file",
    where: "in many documents",
    make: () => times(4000, (part) => `${GROUP}a:\n${lines(35, () => denseItem(part))}`).join("---\n"),
  },
  {
    name: "YAML tokens in a file",
    where: "through aliases",
    make: () => times(40, () => `${GROUP}a0: &a0 [a]\n${lines(14, doubling)}`).join("---\n"),
  },
  { name: "levels of nesting", make: () => `${GROUP}a: ${"[".repeat(100_000)}` },
  { name: "characters of alias expansion", make: () => `${GROUP}a0: &a0 [a]\n${lines(40, doubling)}` },
  ...[
    ["levels of nesting", `a: ${"[".repeat(200)}`],
    ["characters of alias expansion", `a0: &a0 [a]\n${lines(40, doubling)}`],
  ].flatMap(([name, end]) => [
    { name, where: "after 5000 groups", make: () => kopsFile(5000) + end },
    { name, where: "after 50000 keys", make: () => withLabels(lines(50_000, (index) => `    key${index}: a`)) + end },
  ]),
  ...[1100, 5000, 20_000].map((count) => ({
    name: "findings in a file",
    where: `${count} in one group`,
    make: () => GROUP + lines(count, (index) => `  unknown${index}: a`),
  })),
  ...[200, 600, 5000].map((count) => ({
    name: "findings in a file",
    where: `over ${count} groups`,
    make: () => {
      const keys = lines(Math.floor(1000 / count) + 1, (index) => `  unknown${index}: a`);
      return kopsFile(count).replaceAll("  role:", `${keys}  role:`);
    },
  })),
];
