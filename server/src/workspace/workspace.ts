import { isWithin } from "../base/nearness";
import { bundledSchema } from "../catalog/kinds";
import { type Host, UnfitText, type UserError, unlessUnreadable } from "../host/host";
import { UserCrds } from "./crds/user-crds";
import type { Indexes } from "./index/indexes";
import type { Reading } from "./index/manifest";
import { ObjectIndex } from "./index/object-index";
import { looksOurs, mayConcernUs, SourceFile } from "./index/source-file";
import { View } from "./index/view";
import { isKustomization } from "./kustomize/kustomization";
import { Kustomizations } from "./kustomize/kustomizations";
import { SettingsStore } from "./settings/settings";
import { CurrentSources } from "./sources/current-sources";
import { EarlierSources } from "./sources/earlier-sources";
import { YttOverlays } from "./ytt/overlays";

/** The files in view as they are now and as they were at the baseline, and the settings that hold for them. */
export class Workspace implements Indexes {
  readonly settings: SettingsStore;
  readonly reading: Reading = {
    schemaFor: (apiVersion, kind, path) =>
      this.crds.schemaFor(apiVersion, kind, path, this.crdRootsFor(path)) ?? bundledSchema(apiVersion, kind),
    isPatch: (path) => this.kustomizations.isPatch(path) || this.ytt.isOverlay(path),
    isResource: (path) => this.kustomizations.isResource(path),
    isBase: (path) => this.kustomizations.isOverlaid(path),
    overlaidIn: (path, object) => this.ytt.pathsWrittenTo(path, object),
  };
  /** How expanded objects are read. It is another object whenever their schemas may have changed. */
  expandedReading: Reading;
  readonly sources: CurrentSources;
  readonly earlierSources: EarlierSources;
  /** The files that have brought CRDs. They are read, but are not in view. */
  readonly crdFiles = new Set<string>();
  private readonly outOfView = new Map<string, SourceFile>();
  private readonly now: ObjectIndex;
  private readonly before: ObjectIndex;
  /**
   * Files to read again when next asked for. Waiting means that a base is read once, even if a thousand overlays of it
   * arrive together.
   */
  private readonly stale = new Set<string>();
  private readonly crds: UserCrds;
  private readonly kustomizations: Kustomizations;
  private readonly ytt: YttOverlays;
  private flaggedCrds: string[];
  /** The named CRDs with which each file was read, where there were any. */
  private readonly crdRoots = new Map<string, string>();

  constructor(
    readonly host: Host,
    private readonly ruleIds: readonly string[],
    /** Told of bad input that the work can go on without, such as an unreadable file. */
    readonly onProblem: (problem: UserError) => void,
    private readonly original?: Workspace,
  ) {
    const textInView = (path: string): string | undefined => this.now.files.get(path)?.text;
    this.now = new ObjectIndex(original?.current);
    this.before = new ObjectIndex(original?.baseline);
    this.settings = original?.settings ?? new SettingsStore(host, ruleIds, onProblem, () => this.followSettings());
    this.crds = original?.crds ?? new UserCrds(host, onProblem);
    this.flaggedCrds = original?.flaggedCrds ?? [];
    this.ytt = original?.ytt.copy() ?? new YttOverlays(host);
    this.kustomizations = original?.kustomizations.copy(textInView) ?? new Kustomizations(host, textInView);
    this.sources = new CurrentSources(host, this.settings, textInView, original?.sources);
    this.earlierSources = new EarlierSources(this.sources, original?.earlierSources);
    this.expandedReading = original?.expandedReading ?? this.newExpandedReading();
  }

  /** A copy in which edits can be tried. It is cheap, and holds for as long as this workspace does not change. */
  scratch(): Workspace {
    return new Workspace(this.host, this.ruleIds, this.onProblem, this);
  }

  get current(): ObjectIndex {
    this.refresh();
    return this.now;
  }

  get baseline(): ObjectIndex {
    this.refresh();
    return this.before;
  }

  /** Changes whenever anything that an expansion reads may have. */
  get revision(): string {
    return [this.current, this.baseline, this.sources, this.earlierSources].map(({ revision }) => revision).join();
  }

  /** A file in view, or one that is only read for another's sake, as a chart's values are. */
  anyFile(path: string): SourceFile | undefined {
    const inView = this.file(path);
    const text = inView ? undefined : this.sources.text(path);
    if (text === undefined) return inView;
    if (this.outOfView.get(path)?.text !== text) this.outOfView.set(path, new SourceFile(path, text, this.reading));
    return this.outOfView.get(path);
  }

  file(path: string): SourceFile | undefined {
    return this.current.files.get(path);
  }

  view(): View {
    return new View(this.current);
  }

  /** Files or folders of CRDs that outrank all others. */
  useCrds(roots: string[]): void {
    for (const root of roots) this.crds.named(root);
    this.flaggedCrds = roots;
    this.followSettings();
  }

  setText(path: string, text: string): SourceFile {
    this.followChange(path, text);
    const last = this.now.files.get(path);
    if (!last) {
      this.findOverlaysNear(path);
      this.readAgain(this.filesUnder(this.ytt.lookAround(path)));
    }
    return this.now.set(path, text, (!this.stale.has(path) && last?.reading) || { ...this.reading });
  }

  /** Brings a file up to date from disk. One that is gone, unreadable or not ours leaves the index. */
  load(path: string): SourceFile | undefined {
    this.sources.forgetDisk(path);
    const text = unlessUnreadable(
      () => this.host.readText(path),
      (problem) => {
        if (!(problem instanceof UnfitText) || looksOurs(problem.head)) this.onProblem(problem);
      },
    );
    if (text !== undefined && mayConcernUs(text)) return this.setText(path, text);
    this.now.delete(path);
    this.followChange(path, text);
    // A base that is named alone is still judged by the overlays that complete it.
    if (text !== undefined && isKustomization(path)) this.findOverlaysNear(path);
    return undefined;
  }

  /** Takes a file out of view. What is on disk still counts as a kustomization, a patch or a named CRD. */
  unload(path: string): void {
    this.sources.forgetDisk(path);
    this.now.delete(path);
    this.followChange(
      path,
      unlessUnreadable(() => this.host.readText(path)),
    );
    this.readAgain(this.filesOfKinds(this.crds.leaveView(path)));
  }

  readsCrdsFrom(path: string): boolean {
    return this.crds.isNamedOrStored(path);
  }

  /** `text` may be cut to the objects that concern the view; `whole` is all of it, and empty for a new file. */
  setBaseline(path: string, text: string | undefined, whole = text): void {
    this.earlierSources.record(path, whole);
    const file = this.file(path);
    if (text === undefined) this.baseline.delete(path);
    else this.baseline.set(path, text, file?.reading ?? this.reading, file);
  }

  private findOverlaysNear(path: string): void {
    this.readAgain(this.kustomizations.lookAround(path, (near, found) => this.sources.noteText(near, found)));
  }

  private crdRootsFor(path: string): string[] {
    const roots = [...this.flaggedCrds, ...this.settings.forFile(path).crds];
    if (roots.length > 0) this.crdRoots.set(path, roots.join());
    else this.crdRoots.delete(path);
    return roots;
  }

  private newExpandedReading(): Reading {
    return { ...this.reading, isPatch: () => false, isBase: undefined, overlaidIn: () => [], isExpanded: true };
  }

  private followSettings(): void {
    this.sources.revision++;
    this.expandedReading = this.newExpandedReading();
    const hasOtherRoots = (path: string): boolean => (this.crdRoots.get(path) ?? "") !== this.crdRootsFor(path).join();
    this.readAgain([...this.now.files.keys()].filter(hasOtherRoots));
  }

  /** A kustomization, a patch or a CRD decides how other files are read. */
  private followChange(path: string, text: string | undefined): void {
    // No fix edits a CRD, so a scratch copy shares them.
    const kinds = this.original ? [] : this.crds.update(path, text);
    if (kinds.length > 0) this.expandedReading = this.newExpandedReading();
    if (kinds.length > 0) this.crdFiles.add(path);
    this.sources.noteText(path, text);
    this.readAgain([...this.kustomizations.update(path, text), ...this.filesOfKinds(kinds)]);
    this.readAgain(this.filesUnder(this.ytt.update(path, text)));
  }

  private filesUnder(folders: string[]): string[] {
    return folders.flatMap((folder) => [...this.now.files.keys()].filter((path) => isWithin(path, folder)));
  }

  private filesOfKinds(kinds: string[]): string[] {
    return [...new Set(kinds)].flatMap((kind) => new View(this.now).ofKind(kind)).map(({ path }) => path);
  }

  private readAgain(paths: string[]): void {
    for (const path of paths) if (this.now.files.has(path) || this.before.files.has(path)) this.stale.add(path);
  }

  /** Rebuilds the objects of the stale files. The index does so when it gets a new `Reading`, hence the copy. */
  private refresh(): void {
    for (const path of this.stale) {
      this.stale.delete(path);
      const reading = { ...this.reading };
      for (const index of [this.now, this.before]) {
        const file = index.files.get(path);
        if (file) index.set(path, file.text, reading);
      }
    }
  }
}
