import { type Manifest, resolve, type Value, type View } from "../../../api";

/** The entries of a set whose ConfigMap or Secret is in view. */
export const resourcesOf = (view: View, resourceSet: Manifest): Array<{ entry: Value; resource: Manifest }> =>
  resourceSet.root.each("spec.resources[]").flatMap((entry) => {
    const [kind, name] = [entry.written("kind").string, entry.written("name").text];
    const resource = kind && name ? resolve(view, resourceSet, { kind, name, group: "" }) : undefined;
    return resource ? { entry: entry.written("name"), resource } : [];
  });
