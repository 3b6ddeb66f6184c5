import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { generateProject } from "../../schemas/generator/project";
import { folderReader } from "../../schemas/generator/sources";
import { folderWith } from "../support/built";

const door = { type: "object", properties: { colour: { type: "string", description: "Their words." } } };

function crd(properties, served = true) {
  const spec = { type: "object", properties, "x-kubernetes-validations": [{ rule: "self.their == rule" }] };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec, status: { type: "object" } } } };
  return stringify({
    spec: { group: "sheds.example", names: { kind: "Shed" }, versions: [{ name: "v1", served, schema }] },
  });
}

const CRDS = {
  "sheds/v1.9.0/sheds.yaml": crd({ front: door, back: door, old: { type: "boolean" }, size: { type: "integer" } }),
  "sheds/v1.10.2/sheds.yaml": crd(
    { front: door, back: door, new: { type: "string" }, size: { type: "integer", minimum: 1 } },
    false,
  ),
};
const files = { crds: ["sheds.yaml"] };
const source = {
  title: "Sheds",
  repository: "garden/sheds",
  docs: "",
  releases: { "v1.10.2": files, "v1.9.0": files },
};

test("merges releases into ranges, shares types and leaves upstream's words behind", async () => {
  const { summary, stored } = await generateProject("sheds", source, folderReader(folderWith(CRDS)));
  expect(summary).toMatchObject({ tag: "v1.10.2", releases: ["1.9", "1.10"], kinds: { "sheds.example/v1": ["Shed"] } });
  expect(JSON.parse(JSON.stringify(stored))).toEqual({
    kinds: { "sheds.example/v1 Shed": { unservedSince: "1.10", root: { type: "object", of: "Shed" } } },
    types: {
      Shed: { spec: { type: "object", of: "Shed.spec" } },
      "Shed.back": { colour: { type: "string" } },
      "Shed.spec": {
        back: { type: "object", of: "Shed.back" },
        front: { type: "object", of: "Shed.back" },
        new: { type: "string", since: "1.10" },
        old: { type: "boolean", until: "1.9" },
        size: { type: "integer", limits: { minimum: 1 }, earlier: [{ until: "1.9", type: "integer" }] },
      },
    },
  });
});

async function generatorServing(served) {
  const server = createServer(({ url }, response) => {
    const text = served[url.replace("/garden/", "").replace("/crds", "")];
    response.writeHead(text ? 200 : 404).end(text);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close());
  const downloadUrl = `http://127.0.0.1:${server.address().port}/{repository}/{tag}/{path}`;
  const folder = folderWith({ ...CRDS, "sources.json": JSON.stringify({ downloadUrl, projects: { sheds: source } }) });
  const generator = ["--import", "tsx", "schemas/generator/main.ts", "--sources", join(folder, "sources.json")];
  const generate = (out, ...args) =>
    promisify(execFile)(process.execPath, [...generator, "--out", join(folder, out), ...args]);
  return { folder, generate };
}

test("a download gives the same files as a folder", async () => {
  const { folder, generate } = await generatorServing(CRDS);
  await Promise.all([generate("downloaded"), generate("read", "--crds", folder)]);
  const output = (out) => readFileSync(join(folder, out, "sheds.json"), "utf8");
  expect(output("downloaded")).toContain('"since":"1.10"');
  expect(output("downloaded")).toBe(output("read"));
});

test("a failed download names the file and writes nothing", async () => {
  const { folder, generate } = await generatorServing({ ...CRDS, "sheds/v1.10.2/sheds.yaml": undefined });
  await expect(generate("out")).rejects.toThrow("v1.10.2/crds/sheds.yaml answered 404");
  expect(existsSync(join(folder, "out"))).toBe(false);
});
