import { readFile } from "node:fs/promises";
import { join } from "node:path";

export interface ProjectSource {
  title: string;
  repository: string;
  docs: string;
  /** By tag, the CRD files in each folder of the repository. */
  releases: Record<string, Record<string, string[]>>;
}

export interface Sources {
  downloadUrl: string;
  projects: Record<string, ProjectSource>;
}

export interface CrdFile {
  project: string;
  repository: string;
  tag: string;
  folder: string;
  name: string;
}

export type CrdReader = (file: CrdFile) => Promise<string>;

/** Reads `<root>/<project>/<tag>/<name>`. */
export function folderReader(root: string): CrdReader {
  return ({ project, tag, name }) => readFile(join(root, project, tag, name), "utf8");
}

export function downloadReader(urlTemplate: string): CrdReader {
  return async ({ repository, tag, folder, name }) => {
    const url = urlTemplate
      .replace("{repository}", repository)
      .replace("{tag}", tag)
      .replace("{path}", `${folder}/${name}`);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered ${response.status} ${response.statusText}`);
    return response.text();
  };
}
