import type { Rule } from "../../rule";
import { deprecatedVersion, unservedVersion } from "./api-version";
import { v1beta1Leftover } from "./leftover";

export const clusterApiVersionRules: Rule[] = [unservedVersion, deprecatedVersion, v1beta1Leftover];
