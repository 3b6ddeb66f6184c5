import { existsSync, readdirSync, readFileSync } from "node:fs";

// The files that come with the product: tables, the manual and the bundle. Users' files are read through `Host`.

export const isInstalled = (path: string): boolean => existsSync(path);

export const installedBytes = (path: string): Buffer => readFileSync(path);

export const installedText = (path: string): string => readFileSync(path, "utf8");

/** The paths of all that lies under a folder, from that folder. */
export const installedFiles = (folder: string): string[] => readdirSync(folder, { recursive: true, encoding: "utf8" });
