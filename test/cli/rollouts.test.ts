import { expect, test, vi } from "vitest";
import { repositoryWith, run, writeFiles } from "../support/built";
import { FULL_CAPABILITIES, startEditor } from "../support/editor";
import { instanceGroup } from "../support/manifests";

const group = (type) => instanceGroup(`role: Node\nmachineType: ${type}\nminSize: 2\nmaxSize: 5`);

function editedRepository() {
  const folder = repositoryWith({ "nodes.yaml": group("m5.large") });
  writeFiles(folder, { "nodes.yaml": group("m5.xlarge") });
  return folder;
}

test("check prints the summary and its fields", () => {
  expect(run(editedRepository(), ["check"]).stdout).toContain(
    'nodes.yaml:1: rollout: InstanceGroup "nodes": replaces 2 to 5 nodes\n  9 | spec.machineType replaces machines\n',
  );
});

test("the JSON has them beside the findings, and none without a baseline", () => {
  const folder = editedRepository();
  const rollouts = (...flags) => JSON.parse(run(folder, ["check", "--format", "json", ...flags]).stdout).rollouts;
  expect(rollouts()).toEqual([
    {
      file: "nodes.yaml",
      line: 1,
      column: 1,
      kind: "InstanceGroup",
      name: "nodes",
      effect: "replace",
      summary: "replaces 2 to 5 nodes",
      fields: [{ field: "spec.machineType", effect: "replace", line: 9, column: 3 }],
    },
  ]);
  expect(rollouts("--no-baseline")).toEqual([]);
});

test("an editor is told to ask for lenses again once the baseline is read", async () => {
  const capabilities = { ...FULL_CAPABILITIES, workspace: { codeLens: { refreshSupport: true } } };
  const editor = await startEditor(editedRepository(), { capabilities });
  await editor.open("nodes.yaml", group("m5.xlarge"));
  await vi.waitFor(
    async () => {
      expect(await editor.at("textDocument/codeLens", "nodes.yaml", "")).toMatchObject([
        { command: { title: "replaces 2 to 5 nodes" } },
      ]);
      expect(editor.received.map(({ method }) => method)).toContain("workspace/codeLens/refresh");
    },
    { timeout: 20_000 },
  );
});
