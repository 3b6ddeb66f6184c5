import type { Rule } from "../api";
import { awsRules } from "./aws";
import { azureRules } from "./azure";
import { gcpRules } from "./gcp";

/** What providers check that a row of a table cannot say. */
export const providerRules: readonly Rule[] = [...awsRules, ...azureRules, ...gcpRules];
