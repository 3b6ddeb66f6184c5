import { describe, expect, test } from "vitest";
import { immutableField } from "../../../../server/src/rules/cluster-api/admission/updates/immutable-field";
import { check } from "../../../support/check";
import {
  changing,
  clusterClass,
  configTemplate,
  controlPlane,
  controlPlaneTemplate,
  core,
  deployment,
  documents,
  edited,
  hazard,
  infrastructure,
  inTemplate,
  machine,
  replacing,
  V1BETA1,
  workers,
} from "./objects";

const bootstrap = configTemplate(inTemplate("preKubeadmCommands:\n- echo one"));
const vsphere = (image) => infrastructure("VSphereMachineTemplate")(inTemplate(`template: ${image}`));

describe("a bootstrap template edited in place", () => {
  const { finds, silent } = hazard("template-edit-rolls-nothing");
  const before = documents(workers(), bootstrap);
  const fixture = changing(before, "echo one", "echo two");
  const copy = bootstrap.replace("main", "main-v2").replace("one", "two");
  const pointed = workers().replace("ConfigTemplate, name: main", "ConfigTemplate, name: main-v2");

  test("is copied under a new name, or reverted", () => {
    const found = finds(fixture, "echo two", "warning: This replaces no machine");
    found.fix('Copy to "main-v2" and update its references', documents(pointed, bootstrap, copy));
    found.fix("Revert the template", before);
  });

  test.each([
    ["joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: max-pods, value: one}]}}", "max-pods changes"],
    ["files: [{path: /one}]", "files[0].path changes"],
  ])("is described by the item that changes: %s", (spec, words) => {
    finds(
      changing(documents(workers(), configTemplate(inTemplate(spec))), "one}", "two}"),
      "two}",
      `warning: ${words}`,
    );
  });

  test("is copied with its references in other files", () => {
    const files = (template) => `#- a.yaml\n${template}#- b.yaml\n${workers()}`;
    const text = files(bootstrap.replace("one", "two")) + files(bootstrap).replaceAll("#- ", "#- before ");
    finds(text, "echo two", "warning").fix(
      'Copy to "main-v2" and update its references',
      `#- a.yaml\n${documents(bootstrap, copy)}#- b.yaml\n${pointed}`,
    );
  });

  test("does not quote a password", () => {
    const user = configTemplate(inTemplate("users: [{name: ops, passwd: first}]"));
    finds(changing(user, "first", "second"), "second", "info: passwd changes. ");
  });

  test("is only worth knowing with no user in view", () => {
    finds(changing(bootstrap, "one", "two"), "echo two", "info: Unless a ClusterClass");
  });

  test("is silent when the deployment rolls anyway, or a class owns it", () => {
    silent(edited(before, before.replace("one", "two").replace("v1.33.1", "v1.33.2")));
    const owner = clusterClass(
      "workers:\n  machineDeployments:\n  - bootstrap:\n      templateRef: {kind: KubeadmConfigTemplate, name: main}",
    );
    silent(changing(documents(owner, bootstrap), "echo one", "echo two"));
  });

  test("is no change when migrated, defaulted or templated", () => {
    const old =
      "joinConfiguration:\n  discovery: {timeout: 5m}\n  nodeRegistration:\n    kubeletExtraArgs: {a: x, b: z}";
    const migrated =
      "format: cloud-config\njoinConfiguration:\n  timeouts: {tlsBootstrapSeconds: 300}\n" +
      "  nodeRegistration:\n    kubeletExtraArgs: [{name: b, value: z}, {name: a, value: x}]";
    silent(edited(configTemplate(inTemplate(old), V1BETA1), configTemplate(inTemplate(migrated))));
    silent(changing(before, "echo one", "${COMMAND}"));
  });
});

describe("an immutable template", () => {
  const { finds, silent } = hazard("immutable-template");
  const aws = infrastructure("AWSMachineTemplate", "v1beta2")(inTemplate("instanceType: m6i.large\nsshKeyName: ops"));

  test("refuses a change and a removal", () => {
    finds(changing(aws, "m6i", "m7i"), "m7i", 'error: instanceType changes from "m6i.large"').fix(
      "Revert the template",
      aws,
    );
    finds(changing(aws, "      sshKeyName: ops\n", ""), "    spec:", 'error: sshKeyName changes from "ops" to unset');
  });

  test("is a fact of the API group and the kind", () => {
    const supervised = (text) => text.replace("infrastructure.", "vmware.infrastructure.");
    const cluster = infrastructure("VSphereClusterTemplate")(inTemplate("controlPlaneEndpoint: {host: a, port: 6443}"));
    finds(changing(cluster, "6443", "8443"), "8443", "error: port changes");
    silent(changing(supervised(cluster), "6443", "8443"));
    const machines = supervised(infrastructure("VSphereMachineTemplate")(inTemplate("className: small")));
    finds(changing(machines, "small", "large"), "large", "error: className changes");
  });

  test("keeps placeholders in the copy's name", () => {
    const named = aws.replace("main", "${NAME}-v2");
    finds(changing(named, "m6i", "m7i"), "m7i", "error").fix(
      'Copy to "${NAME}-v3" and update its references',
      documents(named, named.replace("-v2", "-v3").replace("m6i", "m7i")),
    );
  });

  test("allows the provider's exceptions, metadata and another API version", () => {
    silent(changing(aws, "ops", "ops\n      instanceMetadataOptions: {httpTokens: required}"));
    silent(changing(aws, "  template:", "  template:\n    metadata: {labels: {a: b}}"));
    silent(edited(aws.replace("v1beta2", "v1beta1"), aws.replace("ops", "dev")));
    const azure = infrastructure("AzureMachineTemplate")(inTemplate("dataDisks:\n- nameSuffix: etcd"));
    silent(
      changing(azure, "etcd", "etcd\n        cachingType: ReadWrite\n      networkInterfaces: [{privateIPConfigs: 1}]"),
    );
  });
});

test("a refused edit to a control-plane template is copied too", () => {
  const template = controlPlaneTemplate(inTemplate("kubeadmConfigSpec:\n  verbosity: 1"));
  const owner = clusterClass("controlPlane:\n  templateRef: {kind: KubeadmControlPlaneTemplate, name: main}");
  check(immutableField, changing(documents(owner, template), "verbosity: 1", "verbosity: 2\n#! error")).fix(
    'Copy to "main-v2" and update its references',
    documents(owner.replace("main}", "main-v2}"), template, template.replace("main", "main-v2").replace(": 1", ": 2")),
  );
});

describe("the machine image", () => {
  const { finds, silent, messages } = hazard("stale-machine-image");
  const withImage = (image, config = bootstrap) => documents(workers(), config, vsphere(image));

  test("is copied with the right version", () => {
    const text = withImage("ubuntu-2204-kube-v1.32.5");
    finds(text, "version: v1.33.1", "warning: has an image named for").fix(
      'Copy the template to "main-v2" with an image for v1.33.1',
      documents(
        text.replace("MachineTemplate, name: main", "MachineTemplate, name: main-v2"),
        vsphere("ubuntu-2204-kube-v1.33.1").replace("main", "main-v2"),
      ),
    );
  });

  test.each([
    ["capi-k8s-v1-32", 1],
    ["node:v1.33.0", 1],
    ["1.32.5", 1],
    ["capi-k8s-v1-33", 0],
    ["ubuntu-22.04.1-20240101", 0],
    ["talos-v1.10.3", 0],
    ["${IMAGE}", 0],
  ])("%s gives %i", (image, count) => expect(messages(withImage(image))).toHaveLength(count));

  test("must move with the version, unless commands install the kubelet", () => {
    finds(changing(withImage("golden"), "v1.33.1", "v1.34.0"), "v1.34.0", 'warning: stays "golden"').fix(
      'Revert version to "v1.33.1"',
      withImage("golden"),
    );
    silent(edited(withImage("golden"), withImage("newer").replace("v1.33.1", "v1.34.0")));
    silent(withImage("kube-v1.32.5", bootstrap.replace("echo one", "apt-get install kubelet")));
  });
});

describe("the kind of a reference", () => {
  const { finds, silent } = hazard("wrong-reference-kind");

  test("gains or loses Template", () => {
    finds(workers({ kind: "AWSMachine" }), "AWSMachine", "warning").fix(
      'Use "AWSMachineTemplate"',
      workers({ kind: "AWSMachineTemplate" }),
    );
    finds(machine("infrastructureRef: {kind: AWSMachineTemplate}"), "AWS", "warning").fix(
      'Use "AWSMachine"',
      replacing("Template", ""),
    );
    finds(
      controlPlane("machineTemplate:\n  infrastructureRef: {kind: AWSClusterTemplate}", V1BETA1),
      "AWS",
      "warning: infrastructure machine",
    );
  });

  test("may be a managed control plane or a placeholder", () => {
    silent(core("Cluster")("infrastructureRef: {kind: AWSManagedControlPlane}"));
    silent(workers({ kind: '"${KIND}"' }));
  });
});

describe("a pasted resourceVersion", () => {
  const { finds, silent } = hazard("reference-resource-version");
  const before = deployment(inTemplate("infrastructureRef:\n  name: old"), V1BETA1);

  test("rolls the pool, unless the name changes too", () => {
    finds(changing(before, "old", 'old\n        resourceVersion: "7"'), "resourceVersion", "warning").fix(
      "Remove resourceVersion",
      before,
    );
    silent(changing(before, "old", 'new\n        resourceVersion: "7"'));
  });
});
