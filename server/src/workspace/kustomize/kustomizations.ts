import { basename, dirname, join, sep } from "node:path";
import { closure } from "../../base/closure";
import { type Host, unlessUnreadable } from "../../host/host";
import { isKustomization, type Kustomization, parseKustomization } from "./kustomization";
import { nearbyFinder } from "./nearby";

type Users = Map<string, Set<Kustomization>>;

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Patches that a script applies, and the parts of objects that tests of KUTTL and Chainsaw expect. */
const PARTIAL_NAME = /^kustomize|-kustomization\b|^(?:\d+-)?assert\b|^\d+-errors\b/;
const PATCH_FOLDER = /[\\/]patches(?:[\\/][^\\/]+){1,3}$/;

const isNamedLikePatch = (path: string): boolean => PATCH_FOLDER.test(path) || PARTIAL_NAME.test(basename(path));

const lendersTo = ({ folder, patchFiles }: Kustomization): string[] =>
  patchFiles.map(dirname).filter((lender) => !(lender + sep).startsWith(folder + sep));

/**
 * The kustomizations in and near view, which tell whether a file is a patch or a base. A method that changes them
 * returns the files to read again.
 */
export class Kustomizations {
  private readonly byFolder = new Map<string, Kustomization>();
  private readonly including: Users = new Map();
  private readonly patchingWith: Users = new Map();
  private readonly borrowingFrom: Users = new Map();

  constructor(
    private readonly host: Host,
    /** The text of a file that is in view, which may be newer than the disk's. */
    private readonly textInView: (path: string) => string | undefined,
    private readonly findNear = nearbyFinder(host),
  ) {}

  /** A copy that changes apart from this one, and looks for no further kustomizations on disk. */
  copy(textInView: (path: string) => string | undefined): Kustomizations {
    const copy = new Kustomizations(this.host, textInView, () => []);
    for (const [folder, kustomization] of this.byFolder) {
      copy.byFolder.set(folder, kustomization);
      copy.register(kustomization, "add");
    }
    return copy;
  }

  /** Takes in the kustomizations that may name a file. */
  lookAround(path: string, onFound: (path: string, text: string | undefined) => void): string[] {
    return this.findNear(dirname(path)).flatMap((found) => {
      if (this.byFolder.has(dirname(found))) return [];
      const text = this.read(found);
      onFound(found, text);
      return this.update(found, text);
    });
  }

  /** Call with any file that has changed; `text` is undefined if it is gone. */
  update(path: string, text: string | undefined): string[] {
    if (!isKustomization(path)) return [];
    return this.replace(dirname(path), text === undefined ? undefined : parseKustomization(path, text));
  }

  isPatch(path: string): boolean {
    if (this.patchingWith.has(path)) return true;
    // If other kustomizations take patches from this folder, its unlisted files are probably patches too, for overlays
    // out of view.
    const isInStock = this.byFolder.has(dirname(path)) && this.borrowingFrom.has(dirname(path));
    return (isInStock || isNamedLikePatch(path)) && !this.isResource(path);
  }

  isResource(path: string): boolean {
    return this.including.has(path);
  }

  /** Whether a kustomization that builds on a file may change its objects. Expansion tells how. */
  isOverlaid(path: string): boolean {
    const overlays = closure(this.including.get(path) ?? [], ({ folder }) => this.including.get(folder) ?? []);
    return overlays.some(({ changesObjects, components }) => changesObjects || components.length > 0);
  }

  private read(path: string): string | undefined {
    return this.textInView(path) ?? unlessUnreadable(() => this.host.readText(path));
  }

  private replace(folder: string, next: Kustomization | undefined): string[] {
    const last = this.byFolder.get(folder);
    if (isSame(last, next)) return [];
    const affected = last ? this.reachOf(last) : [];
    if (last) this.register(last, "delete");
    this.byFolder.delete(folder);
    if (!next) return affected;
    this.byFolder.set(folder, next);
    this.register(next, "add");
    return [...affected, ...this.reachOf(next)];
  }

  private register(kustomization: Kustomization, action: "add" | "delete"): void {
    const note = (users: Users, path: string): void => {
      const known = users.get(path) ?? new Set();
      known[action](kustomization);
      if (known.size > 0) users.set(path, known);
      else users.delete(path);
    };
    for (const path of [...kustomization.resources, ...kustomization.components]) note(this.including, path);
    for (const path of kustomization.patchFiles) note(this.patchingWith, path);
    for (const folder of lendersTo(kustomization)) note(this.borrowingFrom, folder);
  }

  /** The files whose reading may depend on a kustomization. A component patches the resources of those that use it. */
  private reachOf(kustomization: Kustomization): string[] {
    const hosts = closure([kustomization], ({ folder }) =>
      [...(this.including.get(folder) ?? [])].filter(({ components }) => components.includes(folder)),
    );
    const resources = closure(
      hosts.map(({ folder }) => folder),
      (path) => {
        const inner = this.byFolder.get(path);
        return inner ? [...inner.resources, ...inner.components] : [];
      },
    );
    const stocks = [kustomization.folder, ...lendersTo(kustomization)]
      .filter((folder) => this.borrowingFrom.has(folder))
      .flatMap((folder) => unlessUnreadable(() => this.host.list(folder))?.map(({ name }) => join(folder, name)) ?? []);
    return [...resources, ...stocks, ...kustomization.patchFiles];
  }
}
