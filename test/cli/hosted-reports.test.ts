import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryWith, run, writeFiles } from "../support/built";

const config = (spec) =>
  `apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nmetadata:\n  name: a\nspec:\n${spec}`;
const faulty = config("  verbosity: many\n");
const resultsIn = (cwd) => JSON.parse(run(cwd, ["check", "--format", "sarif"]).stdout).runs[0].results;

test("paths count from the top of the repository", () => {
  const cwd = join(repositoryWith({ "clusters/prod/a.yaml": faulty }), "clusters");
  expect(run(cwd, ["check", "--format", "github"]).stdout).toContain("::error file=clusters/prod/a.yaml,");
  expect(resultsIn(cwd)[0].locations[0].physicalLocation.artifactLocation.uri).toBe("clusters/prod/a.yaml");
});

test("annotations in changed and new files come first", () => {
  const folder = repositoryWith({ "a/a.yaml": faulty, "b/a.yaml": faulty, "y/a.yaml": config("  verbosity: 1\n") });
  writeFiles(folder, { "y/a.yaml": faulty, "z/a.yaml": faulty });
  const { stdout } = run(folder, ["check", "--format", "github"]);
  expect(stdout.match(/(?<=^::error file=)\w/gm)).toEqual(["y", "z", "a", "b"]);
});

test("fingerprints tell findings apart, and survive lines and items added above them", () => {
  const users = "  - name: a\n    shel: sh\n  - name: b\n    shel: sh\n";
  const folder = repositoryWith({ "a/a.yaml": config(`  users:\n${users}`), "b/a.yaml": config(`  users:\n${users}`) });
  const fingerprints = () =>
    resultsIn(folder).map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  const before = fingerprints();
  expect(new Set(before).size).toBe(4);
  writeFiles(folder, { "a/a.yaml": `# moved\n${config(`  users:\n  - name: first\n${users}`)}` });
  expect(fingerprints()).toEqual(before);
});

test("SARIF keeps a fix unless it would print a secret", () => {
  const folder = repositoryWith({ "a.yaml": config("  users:\n  - name: 1234567\n    passwd: 7654321\n") });
  const inserted = resultsIn(folder).map(({ fixes }) =>
    fixes.map(({ artifactChanges }) => artifactChanges[0].replacements[0].insertedContent.text),
  );
  expect(inserted).toEqual([['"1234567"'], []]);
});
