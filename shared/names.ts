import { z } from 'zod';

const SLUG = /^[a-z0-9]([a-z0-9._-]{0,78}[a-z0-9])?$/;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/;
const SLUG_RULE = 'use up to 80 lower-case letters and digits, with "-", "_" or "." between them';

// Names become folders, so each must mean the same thing on every system.
const isSlug = (text: string): boolean => SLUG.test(text) && !RESERVED_ON_WINDOWS.test(text);

export const StateName = z.string().refine(isSlug, {
  error: ({ input }) => `"${input}" cannot name a state: ${SLUG_RULE}, such as "invoices-2024".`,
});

export const TaskId = z.string().refine((id) => id.length <= 200 && id.split('/').every(isSlug), {
  error: ({ input }) =>
    `"${input}" cannot be a task's id: ${SLUG_RULE}, and "/" to group tasks, such as "finance/pay-invoices".`,
});

/** The nearest slug to a title or a file name. Empty if nothing of it can be kept. */
export function slugify(text: string): string {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 80).replace(/-$/, '');
}
