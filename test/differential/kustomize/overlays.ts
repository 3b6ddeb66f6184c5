import fc from "fast-check";
import { stringify } from "yaml";

const API = "cluster.x-k8s.io/v1beta2";
const one = fc.constantFrom;
const few = (item, maxLength = 3) => fc.array(item, { minLength: 1, maxLength });
const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const rarely = (value) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, value);

const scalar = one("a", "b-c", "x/y", "3", "true", 3, 7, 1.5, true, false, "", "${X}", "$(NAME)", "one\ntwo\n", "yes");
const items = few(some({ name: one("p", "q", "r"), value: scalar }, ["name"]));
const leaves = some({ a: fc.oneof(scalar, one(null)), b: scalar });
const spec = some({
  size: scalar,
  deep: some({ inner: leaves, other: scalar }),
  items,
  ref: some({ name: one("web", "db", "conf") }, ["name"]),
});
const pairs = some({ tier: one("front", "back"), team: one("x", "z") });
const NAMED = [
  ["Pool", "web"],
  ["Pool", "db"],
  ["Shape", "web"],
];

const directive = rarely(one("replace", "delete", "merge"));
const patchSpec = some({
  size: fc.oneof(scalar, one(null)),
  deep: some({ inner: fc.oneof(leaves, one(null)), $patch: directive }),
  items: few(some({ name: one("p", "q", "s"), value: scalar, $patch: directive }, ["name"])),
});
const target = some(
  {
    kind: one("Pool", "Shape", "P.*", "Pool|Shape"),
    name: rarely(one("web", "db", ".*b", "a-web")),
    namespace: rarely(one("default", "prod")),
    labelSelector: rarely(one("tier=front", "tier!=back", "team", "!team", "tier in (front, back),team notin (x)")),
  },
  ["kind"],
);
const pointer = one(
  "/spec/size",
  "/spec/new",
  "/spec/new",
  "/spec/deep",
  "/spec/deep/other",
  "/spec/items/0",
  "/spec/items/-",
  "/spec/items/-1",
  "/metadata/annotations/a~1b",
);
const operation = some(
  {
    op: one("add", "add", "add", "add", "add", "replace", "replace", "remove", "copy", "move"),
    path: pointer,
    from: one("/spec/size", "/metadata/labels"),
    value: scalar,
  },
  ["op", "path", "from", "value"],
)
  .filter(({ op, path }) => !path.startsWith("/metadata") || op === "add")
  .map((operation) =>
    operation.path.includes("items")
      ? {
          op: operation.op.replace(/copy|move/, "add"),
          path: operation.path,
          value: { name: "t", value: operation.value },
        }
      : operation,
  );
const patch = fc.oneof(
  fc
    .tuple(target, few(operation, 2))
    .map(([target, operations]) => ({ target, patch: stringify(operations, { version: "1.1" }) })),
  fc
    .tuple(fc.option(target, { nil: undefined, freq: 2 }), one(...NAMED), patchSpec)
    .map(([target, [kind, name], spec]) => ({
      target,
      patch: stringify({ apiVersion: API, kind, metadata: { name }, spec }),
    })),
);
const replacement = some(
  {
    source: some(
      {
        kind: one("Shape"),
        fieldPath: one("metadata.name", "spec.size", ".spec.ref"),
        options: rarely(one({ delimiter: "-" })),
      },
      ["kind"],
    ),
    targets: few(
      some(
        {
          select: target,
          reject: rarely(one([{ name: "db" }], [{ labelSelector: "team=x" }])),
          fieldPaths: few(
            one("spec.size", "spec.made.here", "spec.items.[name=p].value", "spec.items.*.value", "spec.items.0.name"),
            1,
          ),
          options: one(
            { create: true },
            { create: true },
            { create: true, delimiter: "/", index: 1 },
            { delimiter: "-", index: -1 },
          ),
        },
        ["select", "fieldPaths", "options"],
      ),
      2,
    ),
  },
  ["source", "targets"],
);

const steps = some({
  namespace: rarely(one("prod", "test")),
  namePrefix: rarely(one("a-", "b-")),
  nameSuffix: rarely(one("-z")),
  commonLabels: rarely(pairs),
  commonAnnotations: rarely(pairs),
  labels: rarely(
    few(
      some(
        { pairs, includeSelectors: fc.boolean(), fields: one([{ path: "spec/marks", kind: "Pool", create: true }]) },
        ["pairs"],
      ),
      2,
    ),
  ),
  patches: few(patch, 2),
  replacements: rarely(few(replacement, 2)),
  replicas: rarely(one([{ name: "db", count: 4 }])),
});

const CONFIGURATION = {
  nameReference: ["Shape", "ConfigMap"].map((kind) => ({
    kind,
    fieldSpecs: [{ kind: "Pool", path: kind === "Shape" ? "spec/ref" : "spec/ref/name" }],
  })),
  commonLabels: [{ kind: "Pool", path: "spec/selector/matchLabels", create: true }],
  replicas: [{ kind: "Pool", path: "spec/replicas", create: true }],
  varReference: [{ path: "spec/items/value" }, { path: "spec/size" }],
};
const merging = {
  type: "array",
  "x-kubernetes-patch-merge-key": "name",
  "x-kubernetes-patch-strategy": "merge",
  items: { type: "object" },
};
const SCHEMA = {
  definitions: {
    Pool: {
      properties: { spec: { properties: { items: merging } } },
      "x-kubernetes-group-version-kind": [{ group: "cluster.x-k8s.io", version: "v1beta2", kind: "Pool" }],
    },
  },
};
const baseExtras = some({
  configMapGenerator: one(
    [{ name: "conf", literals: ["a=<b>", 'c="d"'] }],
    [{ name: "conf", files: ["k=config.yaml"] }],
  ),
  vars: rarely(one([{ name: "NAME", objref: { apiVersion: API, kind: "Shape", name: "web" } }])),
});
const unique = (spec) =>
  spec.items ? { ...spec, items: [...new Map(spec.items.map((item) => [item.name, item])).values()] } : spec;

/** The files of a base, a component, and the overlay `top` on both. */
export const overlays = fc
  .tuple(
    fc.array(fc.tuple(spec, pairs), { minLength: 3, maxLength: 3 }),
    baseExtras,
    rarely(steps),
    rarely(steps),
    steps,
  )
  .map(([bodies, extras, base, component, top]) => ({
    "base/objects.yaml": NAMED.map(([kind, name], index) =>
      stringify({
        apiVersion: API,
        kind,
        metadata: { name, labels: bodies[index][1] },
        spec: { size: "s", deep: {}, items: [{ name: "p", value: "v" }], ...unique(bodies[index][0]) },
      }),
    ).join("---\n"),
    "base/config.yaml": stringify(CONFIGURATION),
    "base/schema.json": JSON.stringify(SCHEMA),
    "base/kustomization.yaml": stringify({
      resources: ["objects.yaml"],
      configurations: ["config.yaml"],
      ...extras,
      ...base,
    }),
    "part/kustomization.yaml": stringify({
      apiVersion: "kustomize.config.k8s.io/v1alpha1",
      kind: "Component",
      resources: [],
      ...component,
    }),
    "top/kustomization.yaml": stringify({
      resources: ["../base"],
      components: component && ["../part"],
      openapi: bodies[0][1].team && { path: "../base/schema.json" },
      ...top,
    }),
  }));
