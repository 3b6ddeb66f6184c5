import type { Example } from "../../catalog/examples";

declare module "./rule" {
  interface RuleInfo {
    example?: Example;
    checks?: Record<string, Example>;
  }
}
