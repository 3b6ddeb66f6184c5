import type { Rule } from "../api";
import { azureRules } from "./azure";

/** What providers check that a row of a table cannot say. */
export const providerRules: readonly Rule[] = [...azureRules];
