import { defineRule } from "../../../api";
import { checkTable } from "../../../constraints/check-table";
import { makesNewObject } from "../../../templates/new-object";
import { BOOK } from "../../links";
import { admitted } from "../scope";

const checkRows = checkTable("cluster-api/immutable-field");

export const immutableField = defineRule({
  id: "cluster-api/immutable-field",
  severity: "error",
  summary: "An edit changes or removes a field that is fixed once the object exists.",
  why: "The webhook refuses the update, although the same file would be accepted as a new object.",
  link: `${BOOK}/reference/api/reference`,
  example: { kind: "Machine", before: "spec.clusterName: prod", bad: "spec.clusterName: staging" },
  appliesTo: admitted(),

  check(manifest, context) {
    if (!makesNewObject(manifest)) checkRows(manifest, context);
  },
});
