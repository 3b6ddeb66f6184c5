import { expect, test } from "vitest";
import { fromRelease } from "../../../server/src/rules/engine/release-wording";

test.each([
  ["The key is refused.", "From kOps 1.28, the key is refused."],
  ["Master matches no node.", "From kOps 1.28, Master matches no node."],
  ["kops update cluster stops.", "From kOps 1.28, kops update cluster stops."],
  ["kOps refuses docker.", "kOps 1.28 or later refuses docker."],
  ["It fails. kOps 1.28 has no such field.", "From kOps 1.28, it fails. kOps 1.28 has no such field."],
  ["kOps 1.28 drops it.", "kOps 1.28 drops it."],
  ["From kOps 1.28, masters has no effect.", "From kOps 1.28, masters has no effect."],
])("%s", (message, expected) => {
  expect(fromRelease(message, "kOps", ["1.28"])).toBe(expected);
});

test("a provider is named once", () => {
  expect(fromRelease("The AWS provider refuses this.", "Cluster API Provider AWS", ["2.11"])).toBe(
    "The AWS provider 2.11 or later refuses this.",
  );
});
