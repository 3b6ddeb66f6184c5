import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { table, tablesUnder } from "../../server/src/catalog/data";

const formats = tablesUnder("formats");
const tables = tablesUnder(".").filter((name) => !name.startsWith("formats/"));

const ajv = new Ajv({ allErrors: true, allowUnionTypes: true, strictTypes: false });
ajv.addSchema(table("formats/common"), "common.json");

/** The format with a table's own path, or else with that of the nearest folder above it. */
const formatOf = (name) => formats.findLast((format) => `${name}/`.startsWith(`${format}/`));

test.each(tables)("schemas/%s.json fits its format", (name) => {
  const format = formatOf(name);
  expect(format, `schemas/formats/${name}.json is missing`).toBeDefined();
  const validate = ajv.compile(table(`formats/${format}`));
  validate(table(name));
  const describe = ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`;
  expect((validate.errors ?? []).map(describe)).toEqual([]);
});

test("every format has a table", () => {
  const used = new Set(["common", ...tables.map(formatOf)]);
  expect(formats.filter((format) => !used.has(format))).toEqual([]);
});

test.each([
  ["demands nothing", {}],
  ["hides a test behind `required`", { required: true, min: 1 }],
  ["has a pattern without words", { pattern: "a" }],
  ["has a misspelt key", { refused: true, unless: {} }],
  ["has a subject of no known form", { needs: { class: "Network" } }],
])("a row that %s does not fit", (_, demands) => {
  const fits = (more) =>
    ajv.validate(table("formats/checks"), {
      rows: [{ name: "a", at: "A.b", example: { bad: "", good: "" }, ...more }],
    });
  expect([fits({ refused: true }), fits(demands)]).toEqual([true, false]);
});
