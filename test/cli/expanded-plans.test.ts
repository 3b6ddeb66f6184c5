import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lensesIn } from "../../server/src/features/lenses";
import { extentIn } from "../../server/src/features/ranges";
import { folderWith, repositoryWith, run, writeFiles } from "../support/built";
import { open, yaml } from "../support/fixture";

const INFRASTRUCTURE = "infrastructure.cluster.x-k8s.io";
const CONTROL_PLANE = "controlplane.cluster.x-k8s.io/v1beta2";
const BOOTSTRAP = "bootstrap.cluster.x-k8s.io";

const workers = (name, version, type, flag, value) => yaml`
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: MachineDeployment
  metadata:
    name: workers
  spec:
    clusterName: shop
    replicas: 4
    template:
      spec:
        clusterName: shop
        version: ${version}
        bootstrap:
          configRef: {apiGroup: ${BOOTSTRAP}, kind: KubeadmConfigTemplate, name: workers}
        infrastructureRef:
          apiGroup: ${INFRASTRUCTURE}
          kind: AWSMachineTemplate
          name: ${name}
  ---
  apiVersion: ${INFRASTRUCTURE}/v1beta2
  kind: AWSMachineTemplate
  metadata:
    name: ${name}
  spec:
    template:
      spec:
        instanceType: ${type}
  ---
  apiVersion: ${BOOTSTRAP}/v1beta2
  kind: KubeadmConfigTemplate
  metadata:
    name: workers
  spec:
    template:
      spec:
        joinConfiguration:
          nodeRegistration:
            kubeletExtraArgs:
            - name: v
              value: "2"
            - name: ${flag}
              value: "${value}"
`;

const VALUES = "# Workers\nversion: v1.31.4\ntype: m5.large\nflag: max-pods\nvalue: '90'\n";
const HASHED = "workers-{{ .Values.type | sha256sum | trunc 6 }}";
const chart = (name = HASHED) => ({
  "values.yaml": VALUES,
  "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
  "templates/workers.yaml": workers(
    name,
    "{{ .Values.version }}",
    "{{ .Values.type }}",
    "{{ .Values.flag }}",
    "{{ .Values.value }}",
  ),
});

const GATE = ["feature-gates", "ValidatingAdmissionPolicy=true"] as const;
const overlay = (version) => yaml`
  resources: [../base]
  patches:
  - target: {kind: MachineDeployment}
    patch: |-
      - op: replace
        path: /spec/template/spec/version
        value: ${version}
`;
const overlays = (prod, staging) => ({
  "base/workers.yaml": workers("workers", "v1.28.1", "m5.large", ...GATE),
  "base/kustomization.yaml": "resources: [workers.yaml]\n",
  "prod/kustomization.yaml": overlay(prod),
  "staging/kustomization.yaml": overlay(staging),
});

const cluster = (name, size = "m5.large") => yaml`
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: Cluster
  metadata: {name: ${name}}
  spec:
    topology:
      classRef: {name: standard}
      version: v1.31.4
      controlPlane: {replicas: 3}
      variables:
      - {name: size, value: ${size}}
      - {name: note, value: first}
      workers:
        machineDeployments:
        - {name: a, class: general, replicas: 2}
`;

const classWith = (condition, flag, value) => yaml`
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: ClusterClass
  metadata: {name: standard}
  spec:
    infrastructure:
      templateRef: {apiVersion: ${INFRASTRUCTURE}/v1beta2, kind: AWSClusterTemplate, name: one}
    controlPlane:
      templateRef: {apiVersion: ${CONTROL_PLANE}, kind: KubeadmControlPlaneTemplate, name: one}
      machineInfrastructure:
        templateRef: {apiVersion: ${INFRASTRUCTURE}/v1beta2, kind: AWSMachineTemplate, name: one}
    workers:
      machineDeployments:
      - class: general
        bootstrap:
          templateRef: {apiVersion: ${BOOTSTRAP}/v1beta2, kind: KubeadmConfigTemplate, name: one}
        infrastructure:
          templateRef: {apiVersion: ${INFRASTRUCTURE}/v1beta2, kind: AWSMachineTemplate, name: one}
    variables:
    - {name: size, required: true, schema: {openAPIV3Schema: {type: string}}}
    - {name: note, required: false, schema: {openAPIV3Schema: {type: string, default: ""}}}
    patches:
    - name: size
      definitions:
      - selector:
          apiVersion: ${INFRASTRUCTURE}/v1beta2
          kind: AWSMachineTemplate
          matchResources: {machineDeploymentClass: {names: [general]}}
        jsonPatches:
        - {op: replace, path: /spec/template/spec/instanceType, valueFrom: {variable: size}}
    - name: flag
      enabledIf: '{{ ${condition} }}'
      definitions:
      - selector: {apiVersion: ${CONTROL_PLANE}, kind: KubeadmControlPlaneTemplate, matchResources: {controlPlane: true}}
        jsonPatches:
        - op: add
          path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/-
          value: {name: ${flag}, value: "${value}"}
  ---
  apiVersion: ${INFRASTRUCTURE}/v1beta2
  kind: AWSClusterTemplate
  metadata: {name: one}
  spec: {template: {spec: {region: eu-west-1}}}
  ---
  apiVersion: ${INFRASTRUCTURE}/v1beta2
  kind: AWSMachineTemplate
  metadata: {name: one}
  spec: {template: {spec: {instanceType: t3.large}}}
  ---
  apiVersion: ${BOOTSTRAP}/v1beta2
  kind: KubeadmConfigTemplate
  metadata: {name: one}
  spec:
    template:
      spec:
        preKubeadmCommands: [old]
  ---
  apiVersion: ${CONTROL_PLANE}
  kind: KubeadmControlPlaneTemplate
  metadata: {name: one}
  spec:
    template:
      spec:
        rollout: {before: {certificatesExpiryDays: 30}}
        kubeadmConfigSpec:
          clusterConfiguration:
            apiServer:
              extraArgs:
              - {name: profiling, value: "false"}
              - {name: audit-log-maxage, value: "9"}
`;

const fleet = (text = classWith("true", "v", "2")) => ({
  "class.yaml": text,
  "a.yaml": cluster("a"),
  "b.yaml": cluster("b"),
});

/** Each lens of a file after an edit to it, with the line that it is on. */
function lensesAfter(files, path, from = "", to = "") {
  expect(files[path]).toContain(from);
  const edited = Object.entries({ ...files, [path]: files[path].replace(from, to) });
  const sections = [...edited, ...Object.entries(files).map(([name, text]) => [`before ${name}`, text])];
  const { analysis } = open(sections.map(([name, text]) => `#- ${name}\n${text}`).join(""));
  const file = analysis.workspace.anyFile(`/repo/${path}`);
  const lineOf = (at) => file.text.split("\n")[file.lines.positionAt(extentIn(file, at).start).line].trim();
  return lensesIn(analysis, file).map(({ at, title }) => [lineOf(at), title]);
}

const rolloutsAfter = (files, path, from, to) =>
  lensesAfter(files, path, from, to).filter(([, title]) => !/^\d/.test(title));

describe("rollouts", () => {
  const BOTH = "replaces machines in 2 clusters: a and b";
  const optional = { ...chart("workers{{ if .Values.big }}-big{{ end }}"), "values.yaml": `${VALUES}big: false\n` };
  test.each([
    ["a value in a name's hash", chart(), "values.yaml", "m5.large", "m6i.large", "replaces 4 machines (shop)"],
    ["a value that picks a branch", optional, "values.yaml", "false", "true", "replaces 4 machines (shop)"],
    ["a value in a bootstrap template", chart(), "values.yaml", "90", "80", "reaches new machines only (shop)"],
    ["a comment in the values", chart(), "values.yaml", "Workers", "Nodes"],
    [
      "an overlay's patch",
      overlays("v1.31.4", "v1.31.4"),
      "prod/kustomization.yaml",
      "v1.31.4",
      "v1.31.5",
      "replaces 4 machines (shop with the overlay prod)",
    ],
    ["a base's value that every overlay replaces", overlays("v1.31.4", "v1.31.4"), "base/workers.yaml", "28.1", "28.2"],
    ["a variable", fleet(), "a.yaml", "m5.large", "m6i.large", "replaces 2 workers in 1 group (a)"],
    ["a variable that no patch reads", fleet(), "a.yaml", "first", "second"],
    ["a class's patch", fleet(), "class.yaml", 'value: "2"', 'value: "4"', BOTH],
    ["a patch's condition", fleet(), "class.yaml", "{{ true }}", "{{ false }}", BOTH],
    ["a patch that is off", fleet(classWith("false", "v", "2")), "class.yaml", 'value: "2"', 'value: "4"'],
    ["a class's template", fleet(), "class.yaml", "[old]", "[new]", BOTH],
    [
      "a class alone",
      { "class.yaml": fleet()["class.yaml"] },
      "class.yaml",
      "[old]",
      "[new]",
      "replaces the general workers in every cluster of this class",
    ],
  ])("%s", (_, files, path, from, to, title?) => {
    expect(rolloutsAfter(files, path, from, to)).toEqual(title ? [[expect.stringContaining(to), title]] : []);
  });

  test("the report names a Cluster once", () => {
    const folder = repositoryWith(fleet());
    writeFiles(folder, { "a.yaml": cluster("a", "m6i.large") });
    expect(run(folder, ["check"]).stdout).toContain('rollout: Cluster "a": replaces 2 workers in 1 group\n');
  });

  function checkAfter(files, from, to) {
    const folder = repositoryWith(files);
    writeFiles(folder, { "values.yaml": files["values.yaml"].replace(from, to) });
    const { findings, rollouts } = JSON.parse(run(folder, ["check", "--format", "json"]).stdout);
    return { findings: findings.map(({ file, line, rule }) => `${file}:${line} ${rule}`), rollouts };
  }

  test("with git, a template under a new name rolls its owner, and one under its old name is refused", () => {
    const { findings, rollouts } = checkAfter(chart(), "m5.large", "m6i.large");
    expect(findings.join()).not.toContain("immutable");
    expect(rollouts).toMatchObject([{ file: "values.yaml", line: 3, kind: "MachineDeployment", effect: "replace" }]);
    expect(checkAfter(chart("workers"), "m5.large", "m6i.large")).toEqual({
      findings: expect.arrayContaining(["values.yaml:3 cluster-api/immutable-template"]),
      rollouts: [],
    });
  });

  test("a renamed key is blamed for its edit, not the chart's version or another template's edit", () => {
    const files = chart("workers");
    const template = (key) =>
      files["templates/workers.yaml"].replace(
        /instanceType: .*/,
        `$&\n      ${key}:\n        size: {{ .Values.value }}`,
      );
    const other = (name) =>
      `apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineHealthCheck\nmetadata: {name: ${name}}\n`;
    const folder = repositoryWith({
      ...files,
      "templates/workers.yaml": template("rootVolum"),
      "templates/z.yaml": other("a"),
    });
    writeFiles(folder, {
      "templates/workers.yaml": template("rootVolume"),
      "templates/z.yaml": other("b"),
      "Chart.yaml": files["Chart.yaml"].replace("1.0.0", "1.0.1"),
    });
    const { findings } = JSON.parse(run(folder, ["check", "--format", "json"]).stdout);
    const places = findings.filter(({ rule }) => rule === "cluster-api/immutable-template").map(({ file }) => file);
    expect(places).toEqual(["templates/workers.yaml"]);
  });

  test("a chart's version is not blamed for a rollout that a branch causes", () => {
    const files = optional;
    const folder = repositoryWith(files);
    writeFiles(folder, {
      "values.yaml": files["values.yaml"].replace("false", "true"),
      "Chart.yaml": files["Chart.yaml"].replace("1.0.0", "1.0.1"),
    });
    const { rollouts } = JSON.parse(run(folder, ["check", "--format", "json"]).stdout);
    expect(rollouts.map(({ file }) => file)).toEqual(["values.yaml"]);
  });

  test("with git, a value that changes the token issuer is warned of", () => {
    const files = {
      ...chart(),
      "values.yaml": "store: s3://old\n",
      "templates/workers.yaml": yaml`
        apiVersion: kops.k8s.io/v1alpha2
        kind: Cluster
        metadata: {name: shop.example.com}
        spec:
          cloudProvider: aws
          kubernetesVersion: 1.33.4
          serviceAccountIssuerDiscovery:
            discoveryStore: {{ .Values.store }}
      `,
    };
    expect(checkAfter(files, "old", "new").findings).toContain("values.yaml:1 kops/issuer-change");
  });
});

describe("upgrade", () => {
  const upgrade = (files, ...flags) => {
    const folder = folderWith(files);
    return { ...run(folder, ["upgrade", ...flags]), read: (path) => readFileSync(join(folder, path), "utf8") };
  };

  test("plans each values file, and reports in it", () => {
    const { stdout, status } = upgrade({ ...chart(), "values-prod.yaml": `flag: ${GATE[0]}\nvalue: ${GATE[1]}\n` });
    expect(stdout).toMatch(/\(the defaults of .*\n.*: no blockers\n/);
    expect(stdout).toMatch(/\(values-prod.yaml\).*\n.*: 1 blocker\n +values-prod.yaml:2:8: blocker/);
    expect(status).toBe(1);
  });

  test("plans a chart's defaults only where no release installs it", () => {
    const stale = { ...chart(), "values.yaml": VALUES.replace("max-pods", GATE[0]).replace("'90'", GATE[1]) };
    expect(upgrade(stale).stdout).toContain("1 cluster: 1 blocker.");
    const { stdout, status } = upgrade({
      ...stale,
      "prod.yml": "flag: max-pods\nvalue: '90'\n",
      ".cluster-yaml.yaml": "renders: [{source: ., values: [prod.yml]}]\n",
    });
    expect(stdout).not.toContain("the defaults of");
    expect(status).toBe(0);
  });

  test("says what an unknown value hides, with no placeholder of ours", () => {
    const { stdout, status } = upgrade({
      ...chart("{{ randAlpha 5 }}"),
      "templates/workers.yaml": chart("{{ randAlpha 5 }}")
        ["templates/workers.yaml"].replace("{{ .Values.flag }}", "feature-gates")
        .replace("{{ .Values.value }}", "{{ randAlpha 5 }}"),
    });
    expect(stdout).toContain("1 cluster: not fully checked.");
    expect(stdout).not.toContain("unknown_");
    expect(status).toBe(2);
  });

  test("fixes a value in its values file", () => {
    const values = `flag: ${GATE[0]}\nvalue: ${GATE[1]},RotateKubeletServerCertificate=true\n`;
    const { read } = upgrade({ ...chart(), "values-prod.yaml": values }, "--fix");
    expect(read("values-prod.yaml")).toBe(values.replace(`${GATE[1]},`, ""));
  });

  test("fixes a base only if that is safe for every overlay", () => {
    expect(upgrade(overlays("v1.31.4", "v1.31.2"), "--fix").read("base/workers.yaml")).not.toContain(GATE[1]);
    expect(upgrade(overlays("v1.31.4", "v1.29.2"), "--fix").read("base/workers.yaml")).toContain(GATE[1]);
  });

  test.each([
    [">=1.32.0", "2 blockers"],
    ["<1.32.0", "no blockers"],
  ])("applies a patch for %s at the step's version", (range, outcome) => {
    const text = classWith(`semverCompare "${range}" .builtin.controlPlane.version`, ...GATE);
    expect(upgrade(fleet(text)).stdout).toContain(`2 clusters: ${outcome}.`);
  });

  test("fixes a class's template for all its Clusters", () => {
    const text = classWith("true", "v", "2").replace('audit-log-maxage, value: "9"', `${GATE[0]}, value: ${GATE[1]}`);
    const { stdout, read } = upgrade(fleet(text), "--fix");
    expect(stdout).toContain("2 clusters: no blockers; fixed 1 file.");
    expect(read("class.yaml")).not.toContain(GATE[1]);
  });

  test.each([
    ["true", "no blockers"],
    ['eq .note "on"', "not fully checked"],
  ])("plans a class alone with a patch if %s", (condition, outcome) => {
    const files = { "class.yaml": classWith(condition, "v", "2"), ".cluster-yaml.yaml": 'kubernetesVersion: "1.31"\n' };
    expect(upgrade(files).stdout).toContain(`1 cluster: ${outcome}.`);
  });

  test("the lens is where the version was written", () => {
    const files = overlays("v1.31.4", "v1.30.2");
    expect(lensesAfter(chart(), "values.yaml")).toEqual([["version: v1.31.4", "1.32: no blockers"]]);
    expect(lensesAfter(files, "prod/kustomization.yaml")).toEqual([["value: v1.31.4", "1.32: 1 blocker"]]);
    expect(lensesAfter(files, "base/workers.yaml")).toEqual([]);
  });
});
