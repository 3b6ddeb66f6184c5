import fc from "fast-check";
import { expect, test } from "vitest";
import { reporters } from "../../server/src/cli/reporters";
import { casesOf, SUITES } from "../conformance/cases";
import { folderWith, repositoryWith, run, writeFiles } from "../support/built";
import { startEditor } from "../support/editor";
import { runs } from "./manifests";

const MARKER = /canary|8675309/i;

const object = (apiVersion, kind) => (spec) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: NAME\n${spec}\n`;
const under = (head, text) => `${head}\n${text.replaceAll(/^/gm, " ".repeat(head.split("\n").length * 2))}`;
const kubeadmAt = (version) => (text) =>
  object(
    `bootstrap.cluster.x-k8s.io/${version}`,
    "KubeadmConfigTemplate",
  )(under("spec:\n  template:\n    spec:", text));
const specOf = (apiVersion, kind) => (text) => object(apiVersion, kind)(under("spec:", text));
const kops = specOf("kops.k8s.io/v1alpha2", "Cluster");
const cluster = specOf("cluster.x-k8s.io/v1beta2", "Cluster");

/** Each has one secret, at §. */
const PLACES = [
  ...["v1beta1", "v1beta2"].flatMap((version) =>
    [
      "users:\n- name: ops\n  passwd: §",
      "users:\n- {name: ops, passwd: §, shel: sh}",
      "users:\n- name: ops\n  passwdFrom: §",
      "files:\n- path: /a\n  encoding: base64\n  content: §",
      "files:\n- path: /a\n  content: |\n    first\n    §",
      "files:\n- path: /a\n  content: |\n    first\n  §\n    last",
      "files:\n- path: /etc/containerd/config.toml\n  content: |\n    a = §",
      "files:\n- path: /etc/kubernetes/manifests/a.yaml\n  content: |\n    apiVersion: v1\n    kind: Pod\n    spec:\n      restartPolicy: §",
      "preKubeadmCommands:\n- §",
      "preKubeadmCommands: §",
      "postKubeadmCommands:\n- login --user ops §",
      "joinConfiguration:\n  discovery:\n    bootstrapToken:\n      token: §",
      "clusterConfiguration:\n  apiServer:\n    extraEnvs:\n    - name: A\n      value: §",
      "pasword: §",
      "format: ignitoin # §",
    ].map(kubeadmAt(version)),
  ),
  kubeadmAt("v1beta1")("clusterConfiguration:\n  apiServer:\n    extraArgs:\n      oidc-client-secret: §"),
  kubeadmAt("v1beta2")(
    "clusterConfiguration:\n  apiServer:\n    extraArgs:\n    - name: oidc-client-secret\n      value: §",
  ),
  ...[
    "egressProxy:\n  httpProxy:\n    host: a\n    password: §",
    "fileAssets:\n- name: a\n  isBase64: true\n  content: §",
    "hooks:\n- name: a\n  manifest: §",
    "hooks:\n- execContainer:\n    environment:\n      A: §",
    "etcdClusters:\n- name: main\n  manager:\n    env:\n    - name: A\n      value: §",
    "kubeAPIServer:\n  oidcClientSecret: §",
  ].map((text) => kops(`kubernetesVersion: 1.32.1\n${text}`)),
  cluster("topology:\n  classRef: {name: a}\n  version: v1.33.1\n  variables:\n  - name: a\n    value: §"),
  `${cluster("paused: true")}---\n${object("v1", "Secret")("stringData:\n  a: §")}`,
  '{"apiVersion": "bootstrap.cluster.x-k8s.io/v1beta2", "kind": "KubeadmConfig", "metadata": {"name": "NAME"}, "spec": {"formt": 1, "users": [{"name": "a", "passwd": §}]}}\n',
];

/** Ways to write a secret, most of them mistakes. */
const FORMS = [
  "§",
  '"§"',
  "'§",
  '"§\\q"',
  "@§",
  "*§",
  "&§",
  "!§",
  "!§!x y",
  "|§",
  "%§",
  "a: §",
  "[§]",
  "{a: §}",
  "{a:§}",
  "[§",
  "a, §",
  "a\n§",
  "${A:=§}",
  "${A:-§",
  '{{ .a | default "§" }}',
  `${"x ".repeat(30)}§ ${"y ".repeat(30)}z`,
];
const SECRETS = ["CANARY", "canary", "86753091", "Canary+9/x=="];

const URL_PLACES = [
  "configBase: ftp://ops:§@example.com/a",
  "assets:\n  fileRepository: ftp://ops:§@example.com/a",
  "assets:\n  containerProxy: ops:§@example.com",
  "serviceAccountIssuerDiscovery:\n  discoveryStore: https://example.com/a?sig=§",
  "kubeAPIServer:\n  serviceAccountIssuer: https://§@example.com",
].map((text) => kops(`kubernetesVersion: 1.32.1\n${text}`));

const planted = (place, form, secret, name) =>
  place.replace("§", () => form.replace("§", secret)).replace("NAME", name);

const filesOf = (texts) => Object.fromEntries(texts.map((text, index) => [`${index}/a.yaml`, text]));

const COMMANDS = [
  ...Object.keys(reporters).map((format) => ["check", "--format", format]),
  ["upgrade"],
  // Without --write, the output is the file itself.
  ["migrate", "--write"],
];

function expectNoLeak(folder, commands = COMMANDS) {
  for (const command of commands) {
    const { stdout, stderr } = run(folder, command, { maxBuffer: 2 ** 28 });
    const lines = `${stdout}\n${stderr}`.split("\n");
    expect.soft(lines.filter((line) => MARKER.test(line)).slice(0, 12), command.join(" ")).toEqual([]);
    expect.soft(stderr).not.toMatch(/Internal error|The rule \S+ failed/);
    expect(stdout + stderr).not.toBe("");
  }
}

test("no command prints a secret, however it is written or changed", () => {
  const pairs = [
    ...PLACES.flatMap((place) => FORMS.map((form) => [place, form])),
    ...URL_PLACES.map((place) => [place, "§"]),
  ];
  const secrets = fc.array(fc.constantFrom(...SECRETS), { minLength: pairs.length, maxLength: pairs.length });
  const property = fc.property(secrets, (chosen) => {
    const now = pairs.map(([place, form], index) => planted(place, form, chosen[index], `n${index}`));
    const before = pairs.map(([place], index) => planted(place, "§", "CANARYold", `n${index}`));
    const folder = repositoryWith(filesOf(before));
    writeFiles(folder, filesOf(now));
    expectNoLeak(folder);
  });
  fc.assert(property, runs(1));
}, 600_000);

test("nor a comment or an unknown key's value beside any finding of the conformance cases", () => {
  const marked = ({ text }) =>
    text
      .replaceAll(/^( *)(name|role|replicas): .*$/gm, "$&\n$1extra: CANARY")
      .replaceAll(/^ *(?:- )?[\w./-]+: [^|>\n]+$/gm, "$& # CANARY");
  const texts = SUITES.flatMap(casesOf).map(marked);
  expectNoLeak(folderWith(filesOf(texts.filter((_, index) => index % 4 === runs(1).seed % 4))));
});

test.each([
  "baseline: |CANARY\n",
  "baseline: *CANARY\n",
  "baseline: !CANARY!x y\n",
  "exclude: CANARY\n",
  "a: 1\n]CANARY\n",
])("nor the config file: %j", (config) =>
  expectNoLeak(folderWith({ ".cluster-yaml.yaml": config, "a.yaml": cluster("paused: true") }), [["check"]]),
);

test("nor does the editor, in diagnostics or logs", async () => {
  const editor = await startEditor(folderWith());
  const sent = [];
  for (const [index, place] of PLACES.entries()) {
    const texts = FORMS.map((form, at) => planted(place, form, SECRETS[(index + at) % SECRETS.length], `n${at}`));
    await editor.open(`${index}.yaml`, texts.join("---\n"));
    sent.push(...(await editor.diagnostics(`${index}.yaml`)));
  }
  expect(sent.length).toBeGreaterThan(PLACES.length);
  expect([...sent, ...editor.received].map((each) => JSON.stringify(each)).filter((each) => MARKER.test(each))).toEqual(
    [],
  );
});
