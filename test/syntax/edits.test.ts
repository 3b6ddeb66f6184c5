import { describe, expect, test } from "vitest";
import { changesOf } from "../../server/src/features/fixes";
import { difference } from "../../server/src/syntax/edits/difference";
import { append, move, remove, rename, rewrite, set } from "../../server/src/syntax/edits/edit";
import { applySplices } from "../../server/src/syntax/text";
import { open } from "../support/fixture";

const HEAD = "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\n";

function edited(body, edit, lineBreak = "\n") {
  const { analysis, file } = open((HEAD + body).replaceAll("\n", lineBreak));
  const [change] = changesOf(analysis.workspace, [edit((path) => file.manifests[0].root.written(path))]) ?? [];
  if (change) expect(applySplices(file.text, difference(file.text, change.text))).toBe(change.text);
  return change?.text.slice(HEAD.replaceAll("\n", lineBreak).length);
}

const cases = {
  set: [
    ["leaves a scalar that an alias repeats", "spec:\n  a: &x 1\n  b: *x\n", (at) => set(at("spec.a"), 2), undefined],
    [
      "keeps the comments of a map that becomes a list",
      "spec:\n  a:\n    b: 1 # c\n",
      (at) => set(at("spec.a"), ["b"]),
      "spec:\n  # c\n  a:\n  - b\n",
    ],
    [
      "keeps the quotes and the comment",
      "spec:\n  a: 'x' # c\n",
      (at) => set(at("spec.a"), "y"),
      "spec:\n  a: 'y' # c\n",
    ],
    ["quotes what would be a boolean", "spec:\n  a: x\n", (at) => set(at("spec.a"), "on"), 'spec:\n  a: "on"\n'],
    ["fills an empty value", "spec:\n  a: # c\n", (at) => set(at("spec.a"), 1), "spec:\n  a: 1 # c\n"],
    [
      "makes parents at the file's indentation",
      "spec:\n    a: 1\n",
      (at) => set(at("spec.b.c"), true),
      "spec:\n    a: 1\n    b:\n        c: true\n",
    ],
    [
      "keeps sorted keys sorted",
      "spec:\n  a: 1\n  c: 1\n  d: 1\n",
      (at) => set(at("spec.b"), 2),
      "spec:\n  a: 1\n  b: 2\n  c: 1\n  d: 1\n",
    ],
    ["opens an empty mapping", "spec:\n  a: {} # c\n", (at) => set(at("spec.a.b"), 1), "spec:\n  a: # c\n    b: 1\n"],
    ["stays in flow style", "spec: { a: 1 }\n", (at) => set(at("spec.b.c"), "x,y"), 'spec: { a: 1, b: {c: "x,y"} }\n'],
    [
      "adds to a list item",
      "spec:\n  l:\n  - a: 1\n  - a: 2\n",
      (at) => set(at("spec.l[0].b"), 3),
      "spec:\n  l:\n  - a: 1\n    b: 3\n  - a: 2\n",
    ],
    [
      "writes lines as a block scalar",
      "spec:\n  a: x # c\n  b: 1\n",
      (at) => set(at("spec.a"), "1\n2\n"),
      "spec:\n  a: | # c\n    1\n    2\n  b: 1\n",
    ],
    [
      "replaces a block with a scalar",
      "spec:\n  a:\n    b: 1\n  c: 1\n",
      (at) => set(at("spec.a"), "x"),
      "spec:\n  a: x\n  c: 1\n",
    ],
    ["adds no final line break", "spec:\n  a: 1", (at) => set(at("spec.b"), 2), "spec:\n  a: 1\n  b: 2"],
    [
      "stays out of a template's condition",
      "spec:\n  a: 1\n  {{ if .x }}\n  b: 1\n  {{ end }}\n",
      (at) => set(at("spec.c"), 2),
      "spec:\n  a: 1\n  c: 2\n  {{ if .x }}\n  b: 1\n  {{ end }}\n",
    ],
    ["refuses to write through an alias", "x: &x\n  a: 1\nspec: *x\n", (at) => set(at("spec.a"), 2), undefined],
  ],
  append: [
    [
      "follows the list's indentation",
      "spec:\n  l:\n    - a\n",
      (at) => append(at("spec.l"), { b: 1, c: 2 }),
      "spec:\n  l:\n    - a\n    - b: 1\n      c: 2\n",
    ],
    ["makes a missing list", "spec:\n  a: 1\n", (at) => append(at("spec.l"), "x"), "spec:\n  a: 1\n  l:\n  - x\n"],
    ["extends a flow list", "spec:\n  l: [a]\n", (at) => append(at("spec.l"), "b"), "spec:\n  l: [a, b]\n"],
  ],
  remove: [
    [
      "leaves the comments around",
      "spec:\n  # c\n  a: 1 # own\n  b: 2\n",
      (at) => remove(at("spec.a")),
      "spec:\n  # c\n  b: 2\n",
    ],
    [
      "takes emptied parents along",
      "spec:\n  kubelet: # c\n    featureGates:\n      A: x\n  b: 2\n",
      (at) => remove(at("spec.kubelet.featureGates.A")),
      "spec:\n  # c\n  b: 2\n",
    ],
    [
      "keeps a parent that means something",
      "spec:\n  networking:\n    cilium:\n      a: 1\n",
      (at) => remove(at("spec.networking.cilium.a")),
      "spec:\n  networking:\n    cilium: {}\n",
    ],
    [
      "hands the dash to the next key",
      "spec:\n  l:\n  - a: 1\n    b: 2\n",
      (at) => remove(at("spec.l[0].a")),
      "spec:\n  l:\n  - b: 2\n",
    ],
    [
      "drops an emptied item",
      "spec:\n  l:\n  - a: 1\n  - b: 2\n",
      (at) => remove(at("spec.l[0].a")),
      "spec:\n  l:\n  - b: 2\n",
    ],
    ["takes the comma after", "spec:\n  l: [a, b]\n", (at) => remove(at("spec.l[0]")), "spec:\n  l: [b]\n"],
    ["takes the comma before", "spec: { a: 1, b: 2 }\n", (at) => remove(at("spec.b")), "spec: { a: 1 }\n"],
    ["refuses to orphan an alias", "spec:\n  a: &x 1\n  b: *x\n", (at) => remove(at("spec.a")), undefined],
    [
      "refuses to cut through a template",
      "spec:\n  a:\n  {{ if .x }}\n    b: 1\n  {{ end }}\n  c: 1\n",
      (at) => remove(at("spec.a")),
      undefined,
    ],
  ],
  move: [
    [
      "keeps a comment from inside brackets",
      "spec:\n  a: {b: [1, # c\n    2], d: 1}\n",
      (at) => move(at("spec.a.b"), at("spec.e")),
      "spec:\n  a: {d: 1}\n  # c\n  e:\n  - 1\n  - 2\n",
    ],
    [
      "carries comments and placeholders",
      "spec:\n  # why\n  a: # c\n    x: {{ .x }}\n  z: 1\n",
      (at) => move(at("spec.a"), at("spec.b.c")),
      "spec:\n  b:\n    # why\n    c: # c\n      x: {{ .x }}\n  z: 1\n",
    ],
    [
      "moves up, and removes what it leaves empty",
      "spec:\n  a:\n    b: 1\n  z: 1\n",
      (at) => move(at("spec.a.b"), at("spec.b")),
      "spec:\n  b: 1\n  z: 1\n",
    ],
    ["refuses to overwrite", "spec:\n  a:\n    b: 1\n  b: 2\n", (at) => move(at("spec.a.b"), at("spec.b")), undefined],
  ],
  "rename and rewrite": [
    ["keeps a key's quotes", 'spec:\n  "a": 1\n', (at) => rename(at("spec.a"), "b"), 'spec:\n  "b": 1\n'],
    [
      "changes a whole word only",
      'spec:\n  a: "AB,A,${X}"\n',
      (at) => rewrite(at("spec.a"), "A", "C"),
      'spec:\n  a: "AB,C,${X}"\n',
    ],
  ],
};

describe.each(Object.entries(cases))("%s", (_operation, rows) => {
  test.each(rows)("%s", (_name, before, edit, after) => {
    expect(edited(before, edit)).toBe(after);
    expect(edited(before, edit, "\r\n")).toBe(after?.replaceAll("\n", "\r\n"));
  });
});
