import type { Rule } from "../api";
import { machineTypeSlip } from "./machine-type";
import { missingDevice } from "./missing-device";
import { unknownLocation } from "./unknown-location";
import { volume } from "./volume";
import { wrongArchitecture } from "./wrong-architecture";
import { zoneOutsideRegion } from "./zone-outside-region";

export const cloudRules: Rule[] = [
  machineTypeSlip,
  wrongArchitecture,
  unknownLocation,
  zoneOutsideRegion,
  volume,
  missingDevice,
];
