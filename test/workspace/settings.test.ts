import { expect, test } from "vitest";
import { SettingsStore } from "../../server/src/workspace/settings/settings";
import { memoryHost } from "../support/memory-host";

function storeOf(files) {
  const host = memoryHost(new Map(Object.entries(files).map(([name, text]) => [`/repo/${name}`, text])));
  return new SettingsStore(
    host,
    ["a", "b"],
    (problem) => expect.fail(problem.message),
    () => {},
  );
}

test("a nested config inherits what it does not set", () => {
  const settings = storeOf({
    ".cluster-yaml.yaml":
      "{kopsVersion: 1.33, kubernetesVersion: 1.32, rules: {a: off, b: off}, exclude: [prod/x], crds: [crds]}",
    "prod/.cluster-yaml.yml": "{kopsVersion: 1.34, rules: {b: error}, exclude: [y], crds: [own]}",
  }).inFolder("/repo/prod");
  expect(settings).toMatchObject({
    kops: { version: "1.34", origin: ".cluster-yaml.yml" },
    kubernetes: { version: "1.32" },
    rules: { a: "off", b: "error" },
    crds: ["/repo/prod/own", "/repo/crds"],
  });
  expect(["x", "y", "z"].map((name) => settings.isExcluded(`/repo/prod/${name}`))).toEqual([true, true, false]);
});

const RANKED = [
  ".mise.local.toml",
  "mise.local.toml",
  ".mise.toml",
  "mise.toml",
  "mise/config.toml",
  ".mise/config.toml",
  ".mise/conf.d/b.toml",
  ".mise/conf.d/a.toml",
  ".config/mise.toml",
  ".config/mise/config.toml",
];

test.each(RANKED)("%s outranks the version files after it", (name) => {
  const files = RANKED.slice(RANKED.indexOf(name)).map((file) => [file, '[tools]\nkops = "1.36.2"']);
  const store = storeOf({ ".tool-versions": "kops 1.32.4", ...Object.fromEntries(files) });
  expect(store.inFolder("/repo/prod").kops).toEqual({ version: "1.36.2", origin: name });
});

test("the editor's paths start from the workspace folder that holds the file", () => {
  const store = storeOf({});
  store.setEditorConfig({ crds: ["crds"], exclude: ["**/old"] }, ["/repo/a", "/repo/b"], new Map([["/repo/a", {}]]));
  expect(store.forFile("/repo/b/deep/x.yaml").crds).toEqual(["/repo/b/crds"]);
  expect(["a", "b"].map((name) => store.inFolder(`/repo/${name}`).isExcluded(`/repo/${name}/old`))).toEqual([
    false,
    true,
  ]);
});
