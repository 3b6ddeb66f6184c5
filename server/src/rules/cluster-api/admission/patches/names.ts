import { table } from "../../../api";

interface PatchNames {
  builtinVariables: string[];
  /** Those of Sprig that give the same result each time. */
  sprigFunctions: string[];
}

export const patchNames = (): PatchNames => table("cluster-api/patch-names");
