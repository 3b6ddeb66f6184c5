import type { SourceFile } from "../workspace/source-file";
import type { Analysis } from "./analysis";
import { cursorAt, surroundingsOf } from "./cursor";
import { describeField } from "./field-description";
import { type Range, rangeIn } from "./ranges";

export interface Hover {
  markdown: string;
  range: Range;
}

export function hover(analysis: Analysis, file: SourceFile, offset: number): Hover | undefined {
  const cursor = cursorAt(file, offset);
  const markdown = cursor && describeField(cursor.value, surroundingsOf(analysis, cursor.manifest), cursor);
  return cursor && markdown ? { markdown, range: rangeIn(file, cursor.extent) } : undefined;
}
