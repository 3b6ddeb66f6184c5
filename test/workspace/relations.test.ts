import fc from "fast-check";
import { expect, test } from "vitest";
import { clusterOf, membersOf } from "../../server/src/workspace/relations/membership";
import { follow, usersOf } from "../../server/src/workspace/relations/relations";
import { open, ROOT } from "../support/fixture";
import { instanceGroup, kopsCluster, object } from "../support/manifests";

const meta = (name, namespace) => `name: ${name}${namespace ? `\nnamespace: ${namespace}` : ""}`;
const cluster = (namespace?) => object("cluster.x-k8s.io/v1beta2", "Cluster", "paused: false", meta("main", namespace));
const template = (namespace?) =>
  object("infrastructure.cluster.x-k8s.io/v1beta2", "AWSMachineTemplate", "template: {}", meta("small", namespace));
const deployment = (name, namespace?) =>
  object(
    "cluster.x-k8s.io/v1beta2",
    "MachineDeployment",
    "clusterName: main\ntemplate: { spec: { infrastructureRef: { kind: AWSMachineTemplate, name: small } } }",
    meta(name, namespace),
  );

function workspaceOf(files) {
  const sections = Object.entries<string>(files).map(([name, text]) => `#- ${name}\n${text}`);
  const { workspace } = open(sections.join("")).analysis;
  const at = (name) => workspace.file(`${ROOT}/${name}`).manifests[0];
  const nameOf = (manifest) => manifest?.path.slice(ROOT.length + 1);
  return {
    workspace,
    cluster: (name) => nameOf(clusterOf(workspace.view(), at(name))),
    members: (name, kind) => membersOf(workspace.view(), at(name), kind).map(nameOf),
    users: (name) => usersOf(workspace.view(), at(name)).map(nameOf),
    template: (name) => nameOf(follow(workspace.view(), at(name).get("spec.template.spec.infrastructureRef"))),
  };
}

const kops = kopsCluster("cloudProvider: aws");
const nodes = instanceGroup("role: Node");

test("prod and staging keep their own groups", () => {
  const all = workspaceOf({
    "prod/cluster.yaml": kops,
    "prod/groups/nodes.yaml": nodes,
    "staging/cluster.yaml": kops,
    "staging/nodes.yaml": nodes,
  });
  expect(all.members("prod/cluster.yaml", "InstanceGroup")).toEqual(["prod/groups/nodes.yaml"]);
  expect(all.cluster("staging/nodes.yaml")).toBe("staging/cluster.yaml");
});

test("a copy whose cluster is out of view does not borrow the original's", () => {
  const all = workspaceOf({ "prod/cluster.yaml": kops, "prod/nodes.yaml": nodes, "staging/nodes.yaml": nodes });
  expect(all.cluster("staging/nodes.yaml")).toBeUndefined();
  expect(all.members("prod/cluster.yaml", "InstanceGroup")).toEqual(["prod/nodes.yaml"]);
});

test("a group between two clusters belongs to neither", () => {
  const all = workspaceOf({ "prod/cluster.yaml": kops, "staging/cluster.yaml": kops, "nodes.yaml": nodes });
  expect(all.cluster("nodes.yaml")).toBeUndefined();
});

test("a kOps group never joins a Cluster API cluster of the same name", () => {
  const all = workspaceOf({ "a.yaml": cluster(), "b.yaml": nodes.replace("prod.example.com", "main") });
  expect(all.cluster("b.yaml")).toBeUndefined();
});

test("namespaces tell apart the clusters of one folder", () => {
  const files = ["a", "b"].flatMap((namespace) => [
    [`cluster-${namespace}.yaml`, cluster(namespace)],
    [`workers-${namespace}.yaml`, deployment("md-0", namespace)],
    [`template-${namespace}.yaml`, template(namespace)],
  ]);
  const all = workspaceOf(Object.fromEntries(files));
  expect(all.members("cluster-a.yaml", "MachineDeployment")).toEqual(["workers-a.yaml"]);
  expect(all.template("workers-b.yaml")).toBe("template-b.yaml");
  expect(all.cluster("template-b.yaml")).toBe("cluster-b.yaml");
});

test("a template beside the other cluster is not borrowed, but a shared one is used", () => {
  const clusters = {
    "prod/cluster.yaml": cluster(),
    "prod/workers.yaml": deployment("md-0"),
    "staging/cluster.yaml": cluster(),
    "staging/workers.yaml": deployment("md-1"),
  };
  expect(workspaceOf({ ...clusters, "prod/template.yaml": template() }).users("prod/template.yaml")).toEqual([
    "prod/workers.yaml",
  ]);
  expect(workspaceOf({ ...clusters, "shared/template.yaml": template() }).users("shared/template.yaml")).toHaveLength(
    2,
  );
});

test("many clusters with the same names stay apart as files come and go", () => {
  const files = Array.from({ length: 50 }, (_, index) => [
    [`${index}/cluster.yaml`, kops],
    [`${index}/nodes.yaml`, nodes],
  ]);
  const all = workspaceOf(Object.fromEntries(files.flat()));
  expect(all.members("7/cluster.yaml", "InstanceGroup")).toEqual(["7/nodes.yaml"]);
  all.workspace.setText(`${ROOT}/7/more/spot.yaml`, instanceGroup("role: Node", "spot"));
  all.workspace.unload(`${ROOT}/7/nodes.yaml`);
  expect(all.members("7/cluster.yaml", "InstanceGroup")).toEqual(["7/more/spot.yaml"]);
});

test("in any layout, a cluster's members are just the groups that find it", () => {
  const folders = fc.array(
    fc.array(fc.constantFrom("a/", "ab/", "c/"), { maxLength: 3 }).map((steps) => steps.join("")),
    { minLength: 1, maxLength: 4 },
  );
  fc.assert(
    fc.property(folders, folders, (clusterFolders, groupFolders) => {
      const clusters = clusterFolders.map((folder, index) => `${folder}cluster-${index}.yaml`);
      const groups = groupFolders.map((folder, index) => `${folder}group-${index}.yaml`);
      const all = workspaceOf(
        Object.fromEntries([
          ...clusters.map((name) => [name, kops]),
          ...groups.map((name, index) => [name, instanceGroup("role: Node", `nodes-${index}`)]),
        ]),
      );
      for (const name of clusters) {
        expect(all.members(name, "InstanceGroup")).toEqual(
          groups.filter((group) => all.cluster(group) === name).sort(),
        );
      }
    }),
  );
});
