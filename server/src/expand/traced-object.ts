import { memoizeOn } from "../base/memoize";
import type { Document } from "../syntax/document";
import type { Manifest } from "../workspace/index/manifest";
import { readTracedDocument, type Traced, tracedAt } from "./traced";

let documents = 0;

/**
 * A made-up path for origins whose offsets count from the start of a document. They stay valid when other documents of
 * the file are edited.
 */
export const pathOfDocument = memoizeOn((__: Document): string => `\0${documents++}`);

const tracedDocument = memoizeOn((document: Document) => readTracedDocument(pathOfDocument(document), document));

/** An object as data with origins. Undefined if its text is not plain YAML. */
export const tracedObject = ({ document, base }: Manifest): Traced | undefined =>
  tracedAt(tracedDocument(document), base);
