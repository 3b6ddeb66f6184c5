import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { folderWith, git, repositoryWith, writeFiles } from "../support/built";
import { startEditor } from "../support/editor";
import { instanceGroup } from "../support/manifests";

const group = (name) => instanceGroup("role: Node", name);
const SOON = { timeout: 20_000 };

test("the index holds what git does not ignore, as files come", async () => {
  const folder = repositoryWith({ ".gitignore": "out/\n*.gen.yaml\n", "a.json": JSON.stringify(parse(group("json"))) });
  writeFiles(folder, {
    "out/a.yaml": group("tracked"),
    "out/b.yaml": group("ignored"),
    "gen/a.gen.yaml": group("ignored"),
  });
  git(folder, "add", "-f", "out/a.yaml");
  const { connection } = await startEditor(folder);
  const names = async () =>
    (await connection.sendRequest("workspace/symbol", { query: "" })).map(({ name }) => name.split(" ").at(-1)).sort();
  await vi.waitFor(async () => expect(await names()).toEqual(["json", "tracked"]), SOON);
  writeFiles(folder, {
    "gen/b.gen.yaml": group("ignored"),
    "gen/c.yaml.jinja": group("new"),
    "out/c.yaml": group("ignored"),
  });
  await vi.waitFor(async () => expect(await names()).toEqual(["json", "new", "tracked"]), SOON);
});

test("each workspace folder has its own settings, one that is added too", async () => {
  const folder = folderWith({ "a/x.yaml": group("a"), "b/x.yaml": group("b") });
  const capabilities = { workspace: { configuration: true, workspaceFolders: true } };
  const editor = await startEditor(folder, { hasRoot: false, capabilities });
  const versions = { [editor.uriOf("a")]: "1.33", [editor.uriOf("b")]: "1.35" };
  editor.connection.onRequest("workspace/configuration", ({ items }) =>
    items.map(({ scopeUri }) => ({ kopsVersion: versions[scopeUri] ?? "" })),
  );
  const added = ["a", "b"].map((name) => ({ name, uri: editor.uriOf(name) }));
  await editor.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event: { added, removed: [] } });
  for (const { name, uri } of added) {
    await editor.open(`${name}/x.yaml`, group(name));
    const summary = async () => (await editor.at("clusterYaml/versions", `${name}/x.yaml`, "kind")).summary;
    await vi.waitFor(async () => expect(await summary()).toBe(`kOps ${versions[uri]}`), SOON);
  }
});

test("a new JSON file gets no suggestions", async () => {
  const editor = await startEditor(folderWith());
  await editor.open("package.json", "");
  const list = await editor.at("textDocument/completion", "package.json", "");
  expect(list?.items ?? list ?? []).toEqual([]);
});
