import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A folder of checkouts, each named `OWNER+REPOSITORY`. Paths start with that name. */
export class Checkouts {
  constructor(private readonly root: string) {}

  text(path: string): string {
    return readFileSync(this.existing(path), "utf8");
  }

  json<T>(path: string): T {
    return JSON.parse(this.text(path)) as T;
  }

  files(folder: string): string[] {
    return readdirSync(this.existing(folder)).map((name) => `${folder}/${name}`);
  }

  /** The groups of each match. None at all means that upstream has changed the file's layout. */
  matches(path: string, pattern: RegExp): string[][] {
    const found = [...this.text(path).matchAll(pattern)].map((match) => match.slice(1));
    if (found.length === 0) throw new Error(`${path} no longer has the layout that the generator reads.`);
    return found;
  }

  private existing(path: string): string {
    if (!existsSync(join(this.root, path))) throw new Error(`${this.root} has no ${path}.`);
    return join(this.root, path);
  }
}

export const AUTOSCALER = "kubernetes+autoscaler/cluster-autoscaler/cloudprovider";
