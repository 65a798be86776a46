/** Of a captured tree, and so also of a bundle that carries one. */
export const LIMITS = { entries: 500_000, bytes: 10_000_000_000, depth: 100, nameBytes: 255 };
