/**
 * A mistake and its remedy, as YAML laid over a small object of the kind. A top-level key may be a path, and further
 * documents that state a `kind` add other objects. See "Examples" in `docs/checks.md`.
 */
export interface Example {
  /** Of the first object, as `Kind` or `Kind GROUP/VERSION`. A row takes it from its `at`. */
  kind?: string;
  bad: string;
  /** Laid over `bad`, where `null` removes a key. By default, `before`. */
  good?: string;
  /** Laid over `bad` to give the baseline. */
  before?: string;
  /** The texts are whole files, for mistakes that lie in how one is written. */
  verbatim?: true;
  /** The name of the file that the texts stand for. By default `cluster.yaml`. */
  file?: string;
  /** Other files, by name, such as the rest of a chart. */
  beside?: Record<string, string>;
  /** As in a comment: `kops=1.33 kubernetes=1.30`. */
  versions?: string;
}
