import type { Rule } from "../../api";
import { deprecatedVersion } from "./deprecated-version";
import { v1beta1Leftover } from "./leftover";
import { unservedVersion } from "./unserved-version";

export const clusterApiVersionRules: Rule[] = [unservedVersion, deprecatedVersion, v1beta1Leftover];
