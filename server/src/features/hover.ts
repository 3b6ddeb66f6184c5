import type { SourceFile } from "../workspace/index/source-file";
import type { Analysis } from "./analysis";
import { configHover, isConfigFile } from "./config-file";
import { cursorAt, surroundingsOf } from "./cursor";
import { describeField } from "./field-description";
import { type Range, rangeIn } from "./ranges";

interface Hover {
  markdown: string;
  range: Range;
}

export function hover(analysis: Analysis, file: SourceFile, offset: number): Hover | undefined {
  if (isConfigFile(file)) {
    const found = configHover(file, offset);
    return found?.markdown ? { markdown: found.markdown, range: rangeIn(file, found) } : undefined;
  }
  const cursor = cursorAt(file, offset);
  const markdown = cursor && describeField(cursor.value, surroundingsOf(analysis, cursor.manifest), cursor);
  return cursor && markdown ? { markdown, range: rangeIn(file, cursor.extent) } : undefined;
}
