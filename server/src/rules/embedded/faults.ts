import {
  type Content,
  type Context,
  contentsOf,
  type Manifest,
  type Minor,
  type Range,
  type Span,
  within,
} from "../api";

/** Its words come from the tables alone, never from the content. */
export interface Fault {
  at: Span;
  /** Follows the format's `failure` and a colon, unless the fault is `tolerated`. */
  says: string;
  /** The reader carries on, and `says` is the whole message. */
  tolerated?: boolean;
}

export type Finder = (content: Content, kubernetes: Minor | undefined) => Fault[];

/** Whether a range certainly holds. With no version known, only one without bounds does. */
export const holdsIn = (kubernetes: Minor | undefined, range: Range): boolean =>
  kubernetes ? within(kubernetes, range) : !range.since && !range.until;

/** The check of a rule that looks at each content by itself. */
export const reporting =
  (find: Finder) =>
  (manifest: Manifest, { report, target }: Context): void => {
    for (const content of contentsOf(manifest, target.release)) {
      const { format, isRead, mayBeRewritten } = content;
      const doubt = isRead ? (mayBeRewritten ? " unless a command mends this file" : "") : " if this file is used";
      for (const { at, says, tolerated } of find(content, target.kubernetes)) {
        const message = tolerated ? says : `${format.failure}${doubt}: ${says}`;
        const severity = tolerated || doubt || format.mild ? "warning" : "error";
        report({ at, message, severity, names: message.match(/\w+/g) ?? [] });
      }
    }
  };

/** For examples: a control plane with one file. */
export const withFile = (path: string, content: string): string =>
  `spec.kubeadmConfigSpec.files: [${JSON.stringify({ path, content })}]`;
