import { expect, test } from "vitest";
import { migrationActions } from "../../server/src/features/migration/actions";
import { ROOT } from "../support/fixture";
import { DECLINED, FINISHED, migrated, opened } from "../support/migrations";

test.each(FINISHED)("finishes with %s", (__, files, wanted) => {
  const { reasons, changes } = migrated(files);
  expect(reasons).toEqual([]);
  expect(changes.map(({ text }) => text).join("")).toContain(wanted);
});

test.each(DECLINED)("declines with %s, and changes nothing", (__, files, reason) => {
  expect(migrated(files)).toEqual({ reasons: [expect.stringContaining(reason)], changes: [] });
});

const [, audited] = FINISHED[0];

test("declines where a file that may not change would have to", () => {
  expect(migrated(audited, { mayChange: (path) => path.includes("base") })).toEqual({
    reasons: [expect.stringContaining("prod/audit.yaml would have to change")],
    changes: [],
  });
});

test("another cluster is migrated all the same", () => {
  const other =
    "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata: { name: other }\nspec: { paused: true }\n";
  const { reasons, changes } = migrated({ ...DECLINED[0][1], "other/cluster.yaml": other });
  expect([reasons.length, changes.map(({ file }) => file.path)]).toEqual([1, [`${ROOT}/other/cluster.yaml`]]);
});

function actionIn(files) {
  const { analysis, file } = opened(files);
  const start = { line: 0, character: 0 };
  return migrationActions(analysis, file, { start, end: start }, false)[0];
}

test("the editor's action takes the patches along", () => {
  const paths = actionIn(audited).changes.map(({ file }) => file.path);
  expect(paths).toEqual([`${ROOT}/base/cluster.yaml`, `${ROOT}/prod/audit.yaml`]);
});

test("the editor's action says why it declines", () => {
  expect(actionIn(DECLINED[0][1])).toMatchObject({
    changes: [],
    declined: expect.stringContaining("prod/kustomization.yaml"),
  });
});
