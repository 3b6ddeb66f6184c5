import { describe, test } from "vitest";
import {
  changing,
  configTemplate,
  controlPlane,
  documents,
  hazard,
  inTemplate,
  ownedCluster,
  replacing,
  V1BETA1,
  workers,
} from "./objects";

const registration = (args, phase = "join") =>
  `${phase}Configuration:\n  nodeRegistration:\n    kubeletExtraArgs: ${args}`;
const joining = (args, options?) => configTemplate(inTemplate(registration(args)), options);
const settings = (text, version = "v1.33.1") =>
  controlPlane(`version: ${version}\nkubeadmConfigSpec:\n${text.replaceAll(/^/gm, "  ")}`, V1BETA1);

test("a role label moves to the machine template", () => {
  const { finds, silent } = hazard("reserved-node-label");
  const labelled = (labels) => joining(`[{name: node-labels, value: "${labels}"}]`);
  finds(
    documents(workers({ labels: "{a: b}" }), labelled("x=y,node-role.kubernetes.io/gpu=on-demand")),
    "node-labels",
    "error: never joins",
  ).fix(
    "Move it to the machine template's labels",
    documents(workers({ labels: "{a: b, node-role.kubernetes.io/gpu: on-demand}" }), labelled("x=y")),
  );
  finds(labelled("kubernetes.io/role=worker"), "node-labels", "error: domain of your own");
  silent(labelled("node.kubernetes.io/pool=a,example.com/b=c,topology.kubernetes.io/zone=a,node.cluster.x-k8s.io/d=e"));
});

test("a node must register", () => {
  const { finds, silent } = hazard("node-not-registered");
  finds(joining('{v: "2", register-node: "false"}', V1BETA1), "register-node", "warning").fix(
    "Remove register-node",
    joining('{v: "2"}', V1BETA1),
  );
  silent(joining('{register-node: "true"}', V1BETA1));
});

test("the probes need anonymous requests, unless they are patched", () => {
  const { finds, silent } = hazard("probes-need-anonymous-auth");
  const closed = 'clusterConfiguration: {apiServer: {extraArgs: {v: "2", anonymous-auth: "false"}}}';
  finds(settings(closed), "anonymous", "warning").fix(
    "Remove anonymous-auth",
    replacing(', anonymous-auth: "false"', ""),
  );
  silent(settings(`${closed}\ninitConfiguration: {patches: {directory: /etc/patches}}`));
});

test("the retired image location is removed, and a mirror is not", () => {
  const { finds, silent } = hazard("retired-image-repository");
  const from = (place) => settings(`format: ignition\nclusterConfiguration: {imageRepository: ${place}}`);
  finds(from("k8s.gcr.io"), "imageRepository", "warning").fix("Remove imageRepository", settings("format: ignition"));
  silent(from("mirror.example.com/k8s.gcr.io"));
});

test("settings of the first machine are copied to the later ones", () => {
  const { finds, silent } = hazard("init-only-settings");
  const named = (phase) => `${phase}Configuration:\n  nodeRegistration:\n    name: node`;
  const both = settings(`${named("init")}\n${named("join")}`);
  finds(settings(named("init")), "nodeRegistration", "warning").fix("Copy nodeRegistration to joinConfiguration", both);
  silent(settings("initConfiguration: {nodeRegistration: {}}"));
});

describe("an external cloud provider", () => {
  const { finds, silent } = hazard("cloud-provider-mismatch");
  const external = settings(
    ["init", "join"].map((phase) => registration("{cloud-provider: external}", phase)).join("\n"),
  );
  const withWorkers = (args, kind?) => documents(ownedCluster(), external, workers({ kind }), joining(args));

  test("is copied to the workers", () => {
    finds(withWorkers("[{name: v, value: x}]"), "name: v,", "warning: no provider ID").fix(
      "Add cloud-provider: external",
      withWorkers("[{name: v, value: x}, {name: cloud-provider, value: external}]"),
    );
  });

  test("is not needed where the provider ID comes from elsewhere", () => {
    silent(withWorkers("[{name: provider-id, value: x}]"));
    silent(withWorkers("[]", "Metal3MachineTemplate"));
    silent(withWorkers("${ARGS}"));
  });
});

describe("kube-vip on admin.conf", () => {
  const { finds, silent } = hazard("kube-vip-admin-conf");
  const files =
    "files:\n- path: /m/kube-vip.yaml\n  content: |\n    name: kube-vip\n    path: /etc/kubernetes/admin.conf";
  const command = (from, to) =>
    `    - if [ -f /run/kubeadm/kubeadm.yaml ]; then sed -i '/path:/s#/${from}.conf#/${to}.conf#' /m/kube-vip.yaml; fi\n`;

  test("borrows super-admin.conf during init", () => {
    finds(settings(files), "admin.conf", "warning").fix(
      "Use super-admin.conf during init",
      (text) =>
        `${text}    preKubeadmCommands:\n${command("admin", "super-admin")}    postKubeadmCommands:\n${command("super-admin", "admin")}`,
    );
  });

  test("is marked on the host path, not on the mount", () => {
    const mounted = files.replace("name: kube-vip", "name: kube-vip\n    mountPath: /etc/kubernetes/admin.conf");
    finds(settings(mounted), " path: /etc", "warning");
  });

  test("does not harm an older or a running cluster", () => {
    silent(settings(files, "v1.28.3"));
    finds(changing(settings(files, "v1.28.3"), "v1.28.3", "v1.29.0"), "admin.conf", "info");
  });
});
