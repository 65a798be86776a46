import type { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';

/** Commas only between thousands: "0,5" is not five. */
const AMOUNT = /^\$?(\d{1,3}(,\d{3})+|\d*)(\.\d+)?$/;

/** A number as it was typed, or `advice` as an error. An empty text is no number at all. */
export function parseAmount<T>(text: string, schema: z.ZodType<T>, advice: string): T {
  const plain = text.replace(/[\s_]/g, '');
  const amount = AMOUNT.test(plain) && /\d/.test(plain) ? Number(plain.replace(/[$,]/g, '')) : Number.NaN;
  const parsed = schema.safeParse(plain ? amount : undefined);
  if (!parsed.success) throw new TaskwrightError('bad-input', advice);
  return parsed.data;
}

export const showAmount = (amount: number | undefined): string =>
  amount?.toLocaleString('en-US', { maximumFractionDigits: 10 }) ?? '';
