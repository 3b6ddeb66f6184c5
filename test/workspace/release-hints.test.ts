import { expect, test } from "vitest";
import { joinedRanges } from "../../server/src/base/minors";
import { versionsAt } from "../../server/src/features/versions";
import { ReleaseHints } from "../../server/src/workspace/settings/release-hints";
import { findingsOf } from "../support/check";
import { open } from "../support/fixture";
import { memoryHost } from "../support/memory-host";

const CLUSTER =
  "#- clusters/prod/cluster.yaml\napiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata: {name: a.example.com}\nspec: {kubernetesVersion: 1.31.2}\n";
const REPOSITORY = "#- .git/HEAD\nref: refs/heads/main\n";
const UNKNOWN = "1.31 to 1.36: no release is named";

function releaseWith(files, repository = REPOSITORY) {
  const others = Object.entries(files).map(([path, text]) => `#- ${path}\n${text}\n`);
  const { analysis, file } = open(CLUSTER + repository + others.join(""));
  return versionsAt(analysis, file, 0).origins[0];
}

test.each([
  [{ Makefile: "KOPS_VERSION ?= v1.32.1" }, "1.32, from Makefile"],
  [{ "images/Dockerfile": "ENV KOPS_VERSION 1.32.1" }, "1.32, from images/Dockerfile"],
  [{ "scripts/up.sh": 'V="${KOPS_VERSION:-1.32.1}"' }, "1.32, from scripts/up.sh"],
  [{ ".gitlab-ci.yml": "image: example.com/tools/kops:1.32" }, "1.32, from .gitlab-ci.yml"],
  [{ ".github/workflows/a.yml": "run: curl -O https://example.com/kops/releases/download/v1.32.0/kops" }, "1.32, from"],
  [{ Makefile: "KOPS_VERSION=1.32", "clusters/up.sh": "KOPS_VERSION=1.33" }, "1.33, from up.sh"],
  [{ Makefile: "KOPS_VERSION=1.32", "clusters/up.sh": "KOPS_VERSION=1.29" }, "1.32, from Makefile"],
  [{ Makefile: "KOPS_VERSION=1.33", Dockerfile: "ARG KOPS_VERSION=1.32.0" }, "1.32 to 1.33"],
  [{ Makefile: "KOPS_VERSION=1.32", ".kops-version": "1.34.0" }, "1.34, from .kops-version"],
  [{ Makefile: "KOPS_VERSION=1.29" }, UNKNOWN],
  [{ Makefile: "# KOPS_VERSION=1.32" }, UNKNOWN],
  [{ Makefile: "MIN_KOPS_VERSION=1.32" }, UNKNOWN],
  [{ "README.md": "KOPS_VERSION=1.32" }, UNKNOWN],
  [{ "clusters/dev/up.sh": "KOPS_VERSION=1.32" }, UNKNOWN],
])("%j shows kOps %s", (files, expected) => {
  expect(releaseWith(files)).toContain(`kOps ${expected}`);
});

test("outside a repository, only the manifest's folder counts", () => {
  expect(releaseWith({ Makefile: "KOPS_VERSION=1.32" }, "")).toContain(UNKNOWN);
  expect(releaseWith({ "clusters/prod/Makefile": "KOPS_VERSION=1.32" }, "")).toContain("1.32, from Makefile");
});

test("what rests on a script's release alone is no error, and what only later releases refuse is not reported", () => {
  const cluster = CLUSTER.replace("1.31.2}", "1.31.2, kubelet: {podInfraContainerImage: pause}}");
  const severitiesWith = (file) =>
    findingsOf(cluster + REPOSITORY + file)
      .filter(({ rule }) => rule.id === "kops/rejected-field")
      .map(({ severity }) => severity);
  expect(severitiesWith("#- .kops-version\n1.35.0\n")).toEqual(["error"]);
  expect(severitiesWith("#- Makefile\nKOPS_VERSION=1.35.0\n")).toEqual(["warning"]);
  expect(severitiesWith("#- Makefile\nKOPS_VERSION=1.31.0\n")).toEqual([]);
});

test("an edit to a script is noticed where it changes the release", () => {
  const files = new Map([["/repo/Makefile", "KOPS_VERSION=1.32"]]);
  const hints = new ReleaseHints(memoryHost(files));
  hints.pinsFor("/repo/cluster.yaml", () => true);
  files.set("/repo/Makefile", "KOPS_VERSION=1.32\nall:");
  expect(hints.hasChangedIn("/repo")).toBe(false);
  files.set("/repo/Makefile", "KOPS_VERSION=1.33");
  expect(hints.hasChangedIn("/repo")).toBe(true);
});

test("a summary joins the ranges that overlap, and no others", () => {
  const range = (since, until) => ({ since, until });
  const ranges = [range("1.34", "1.36"), range("1.9", "1.9"), range("1.30", "1.35"), range("1.31", "1.31")];
  expect(joinedRanges(ranges)).toEqual([range("1.9", "1.9"), range("1.30", "1.36")]);
});
