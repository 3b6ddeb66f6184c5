import type { Rule } from "../../api";
import { addressPool } from "./address-pool";
import { networkDevices } from "./network-devices";

export const proxmoxRules: readonly Rule[] = [addressPool, networkDevices];
