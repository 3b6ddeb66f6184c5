import type { Rule } from "../../api";
import { nameTemplate } from "./name-template";
import { waitingDevice } from "./waiting-device";

export const vsphereRules: readonly Rule[] = [nameTemplate, waitingDevice];
