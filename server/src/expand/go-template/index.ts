export * from "./convert";
export { type Call, defineFunction, type Functions, type TemplateFunction } from "./function";
export { fail, giveUp, type RenderProblem } from "./problems";
export * from "./renderer";
export * from "./setups";
export type { Bounds } from "./state";
export { NO_VALUE } from "./statements";
export type { KeyUse, Usage } from "./usage";
export * from "./values";
