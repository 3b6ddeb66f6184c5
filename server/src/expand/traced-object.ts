import { memoizeOn } from "../base/memoize";
import type { Document } from "../syntax/document";
import type { Manifest } from "../workspace/index/manifest";
import { readTracedDocument, type Traced, tracedAt } from "./traced";

let documents = 0;

/** Stands for a file's path in origins that count from the start of a document, and so outlive edits around it. */
export const pathOfDocument = memoizeOn((__: Document): string => `\0${documents++}`);

const tracedDocument = memoizeOn((document: Document) => readTracedDocument(pathOfDocument(document), document));

/** An object as data with origins. Undefined if its text is not plain YAML. */
export const tracedObject = ({ document, base }: Manifest): Traced | undefined =>
  tracedAt(tracedDocument(document), base);
