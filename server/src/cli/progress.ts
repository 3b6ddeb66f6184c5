const QUIET_MILLISECONDS = 1000;
const REDRAW_MILLISECONDS = 100;
const ERASE_LINE = "\r\x1b[K";

let drawnAt: number | undefined;

/** Shows a line on a terminal once the run has lasted a second. */
export function showProgress(text: string): void {
  const now = performance.now();
  if (!process.stderr.isTTY || now < QUIET_MILLISECONDS || now - (drawnAt ?? 0) < REDRAW_MILLISECONDS) return;
  drawnAt = now;
  process.stderr.write(ERASE_LINE + text);
}

export function clearProgress(): void {
  if (drawnAt !== undefined) process.stderr.write(ERASE_LINE);
  drawnAt = undefined;
}
