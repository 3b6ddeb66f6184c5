import type { Rule } from "../../api";
import { apiPort } from "./api-port";

export const openstackRules: readonly Rule[] = [apiPort];
