import { expect, test } from "vitest";
import { applyChanges } from "../../server/src/syntax/edits/apply";
import { applyBatches, textAfter } from "../../server/src/syntax/edits/batch";
import { append, move, remove, rename, set, toList } from "../../server/src/syntax/edits/edit";
import { open } from "../support/fixture";
import { kopsCluster } from "../support/manifests";

const LONG = kopsCluster(`filler: ${"x".repeat(7000)}
only:
    key: 1
map:
    b: 1 # one
    inner:
        z: 1
        a: 2
list:
    - name: a
      size: 1
    - name: b
      size: 2`);

const EDITS = {
  "a new list": (at) => append(at("map.items"), "x"),
  "a list item's key": (at) => rename(at("list[1].size"), "count"),
  "a move": (at) => move(at("map.b"), at("map.other.b")),
  "a map made a list": (at) => toList(at("map.inner")),
  "a removal that empties its parent": (at) => remove(at("only.key")),
};

function placesIn(text) {
  const [manifest] = open(text).file.manifests;
  return { document: manifest.document, at: (path) => manifest.root.written(`spec.${path}`) };
}

test.each(Object.entries(EDITS))("%s comes out of an excerpt as out of the whole document", (_, edit) => {
  for (const text of [LONG, LONG.replaceAll("\n", "\r\n")]) {
    const { document, at } = placesIn(text);
    expect(textAfter(document, [edit(at)])).toBe(applyChanges(document, [edit(at)]).text);
  }
});

test("a parent that a template adds to outlives its last written key", () => {
  const tail = "  tagged:\n    key: 1\n    {{- toYaml .more | nindent 4 }}\n";
  const { document, at } = placesIn(LONG + tail);
  expect(applyBatches(document, [[remove(at("tagged.key"))]]).text).toBe(LONG + tail.replace("    key: 1\n", ""));
});

test("a batch that would do harm is skipped whole, and the others are made", () => {
  const { document, at } = placesIn(LONG);
  const batches = [[set(at("list[0].size"), 5), rename(at("list[0].size"), "name")], [set(at("list[1].size"), 7)]];
  expect(applyBatches(document, batches).text).toBe(LONG.replace("size: 2", "size: 7"));
});
