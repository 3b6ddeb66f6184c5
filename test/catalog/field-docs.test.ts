import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { table } from "../../server/src/catalog/data";
import { docAt, kopsValues } from "../../server/src/catalog/field-tables";
import { bundledKinds, bundledSchema } from "../../server/src/catalog/kinds";
import { addressesOf } from "../../server/src/catalog/places";
import { shapeAt } from "../../server/src/catalog/shape";
import { parsePath } from "../../server/src/syntax/path";

const schemasOf = (id) =>
  bundledKinds()
    .filter(({ project }) => project.id === id)
    .map(({ apiVersion, kind }) => bundledSchema(apiVersion, kind));

function* fieldsUnder(shape, path) {
  if (shape.items) yield* fieldsUnder(shape.items, [...path, shape.type === "list" ? 0 : "key"]);
  for (const [key, field] of Object.entries(shape.fields ?? {})) {
    if (field.until) continue;
    yield [...path, key];
    yield* fieldsUnder(field, [...path, key]);
  }
}

function exists(id, field) {
  return addressesOf(id, field).some(({ kind, pattern }) => {
    const path = parsePath(pattern).map((step) => (step === "[]" ? 0 : step));
    return schemasOf(id).some((schema) => schema.kind === kind && shapeAt(schema.shape, path));
  });
}

const fieldsOf = (entries) =>
  Object.entries(entries).flatMap(([type, fields]) => Object.keys(fields).map((path) => `${type}.${path}`));

test.each([
  ["kops", /v1alpha2$/],
  ["cluster-api", /v1beta[12]$/],
])("every spec field of the newest %s has docs", (id, versions) => {
  const undocumented = schemasOf(id)
    .filter(({ apiVersion, shape, until }) => versions.test(apiVersion) && shape.fields.spec && !until)
    .flatMap((schema) =>
      [["spec"], ...fieldsUnder(schema.shape.fields.spec, ["spec"])]
        .filter((path) => !docAt(schema, path))
        .map((path) => `${schema.apiVersion} ${schema.kind} ${path.join(".")}`),
    );
  expect(undocumented).toEqual([]);
});

const fieldsIn = (schema, path) => Object.keys(shapeAt(schema.shape, path)?.fields ?? {}).map((key) => [...path, key]);

test.each([
  "aws",
  "azure",
  "gcp",
  "hetzner",
  "metal3",
  "openstack",
  "proxmox",
  "rke2",
  "talos-bootstrap",
  "talos-control-plane",
  "vsphere",
])("every top-level spec field of %s has docs, in templates too", (id) => {
  const fields = schemasOf(id).flatMap((schema) =>
    [...fieldsIn(schema, ["spec"]), ...fieldsIn(schema, ["spec", "template", "spec"])].map((path) => ({
      schema,
      path,
    })),
  );
  const undocumented = fields
    .filter(({ schema, path }) => !docAt(schema, path))
    .map(({ schema, path }) => `${schema.apiVersion} ${schema.kind} ${path.join(".")}`);
  expect(fields).not.toEqual([]);
  expect(undocumented).toEqual([]);
});

test.each(readdirSync("schemas/docs").map((name) => name.replace(".json", "")))(
  "the docs of %s name real fields",
  (id) => {
    expect(fieldsOf(table(`docs/${id}`)).filter((field) => !exists(id, field))).toEqual([]);
  },
);

test("allowed values and meaningful empties name real fields", () => {
  expect(fieldsOf(kopsValues()).filter((field) => !exists("kops", field))).toEqual([]);
  for (const [id, fields] of Object.entries(table("meaningful-empties"))) {
    expect(fields.filter((field) => !exists(id, field))).toEqual([]);
  }
});
