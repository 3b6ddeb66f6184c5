export const BOOK = "https://cluster-api.sigs.k8s.io";

export const CLASS_GUIDE = `${BOOK}/tasks/experimental-features/cluster-class`;

/** A page of the book as it stood in one release. */
export const bookSource = (page: string): string =>
  `https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/docs/book/src/${page}.md`;
