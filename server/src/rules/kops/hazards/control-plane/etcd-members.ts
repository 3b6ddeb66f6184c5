import { compareItems, fieldOf, type ItemChanges, type Versions } from "../../../api";
import type { ObjectEdit } from "../edit-rule";

/** What an edit does to the members of each etcd cluster that it keeps. */
export const memberChangesOf = (edit: ObjectEdit): Array<ItemChanges & { list: Versions }> =>
  compareItems(edit.field("spec.etcdClusters")).kept.map((etcd) => {
    const list = fieldOf(etcd, "etcdMembers");
    return { list, ...compareItems(list) };
  });
