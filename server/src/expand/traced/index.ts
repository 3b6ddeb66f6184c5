export * from "./json-patch";
export * from "./origin";
export * from "./print";
export * from "./read";
export * from "./text";
export * from "./traced";
export * from "./unknown";
