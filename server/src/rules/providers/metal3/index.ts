import type { Rule } from "../../api";
import { dataName } from "./data-name";

export const metal3Rules: readonly Rule[] = [dataName];
