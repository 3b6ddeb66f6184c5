import { object } from "./manifests";

export const GROUP = "infrastructure.cluster.x-k8s.io";

export function crd({ kind = "AcmeCluster", group = GROUP, version = "v1beta2", field = "zone", served = true } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const spec = {
    type: "object",
    properties: { [field]: { type: "string", description: "Where *it* runs." }, size: { type: "integer" } },
    "x-kubernetes-validations": [{ rule: "!has(self.size) || self.size < 10", message: "size must stay below ten" }],
  };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: version, served, storage: true, schema }],
    },
  };
}

export const acmeCluster = (spec, kind = "AcmeCluster") => object(`${GROUP}/v1beta2`, kind, spec);
