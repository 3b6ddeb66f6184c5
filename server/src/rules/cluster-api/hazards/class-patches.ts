import { type Manifest, usersOf, type View } from "../../api";

const classesUsing = (view: View, template: Manifest): Manifest[] =>
  usersOf(view, template).filter(({ kind }) => kind === "ClusterClass");

/** Whether a class's patches may write a field of a template, judged by whether they mention one of its keys. */
export function mayBePatched(view: View, template: Manifest, keys: RegExp): boolean {
  return classesUsing(view, template).some(({ root }) => {
    const patches = root.written("spec.patches");
    if (patches.isUnknown || root.all("spec.patches[].external").values.length > 0) return true;
    return keys.test(JSON.stringify(patches.data ?? ""));
  });
}
