import { z } from 'zod';
import { count } from './format.ts';
import { CapturedState, StatePin } from './state.ts';

/** What a scan looks for. `text` is whatever the maintainer adds. */
export const Sensitive = z.enum([
  'secret',
  'card',
  'iban',
  'national-id',
  'email',
  'phone',
  'ip',
  'name',
  'text',
]);
export type Sensitive = z.infer<typeof Sensitive>;

export const SENSITIVE_LABELS: Record<Sensitive, string> = {
  secret: 'Secrets',
  card: 'Card numbers',
  iban: 'IBANs',
  'national-id': 'National ids',
  email: 'E-mail addresses',
  phone: 'Phone numbers',
  ip: 'IP addresses',
  name: "People's names",
  text: 'Your own texts',
};

/** One value, however it is spelled. */
export const FoundValue = z.object({
  id: z.string(),
  /** A secret, or a number that can be spent or impersonated, is mostly hidden. */
  shown: z.string(),
  count: z.int(),
  /** The first few. */
  places: z.array(z.string()),
});
export type FoundValue = z.infer<typeof FoundValue>;

export const Found = z.object({
  kind: Sensitive,
  distinct: z.int(),
  count: z.int(),
  /** The most frequent first, and no more than a list can show. */
  values: z.array(FoundValue),
});
export type Found = z.infer<typeof Found>;

export const describeFound = (found: Omit<Found, 'values'>): string =>
  `${SENSITIVE_LABELS[found.kind]}: ${count(found.distinct, 'value')} in ${count(found.count, 'place')}`;

export const Unsearched = z.object({ path: z.string(), reason: z.string() });
export type Unsearched = z.infer<typeof Unsearched>;

export const Scan = z.object({
  state: StatePin,
  found: z.array(Found),
  unsearched: z.array(Unsearched),
  /** The columns in which a first or last name may be part of something else's, as in "Speed King". */
  namesakes: z.array(z.string()),
  notes: z.array(z.string()),
});
export type Scan = z.infer<typeof Scan>;

export const Choices = z.object({
  /** More to look for: whole words, in any case. */
  texts: z
    .array(
      z
        .string()
        .trim()
        .regex(/[\p{L}\p{N}]/u, 'must have a letter or a digit'),
    )
    .default([]),
  /** Left out, all of them. */
  kinds: z.array(Sensitive).optional(),
  /** Values to leave as they are, each as it is written or by its id. */
  keep: z.array(z.string()).default([]),
  /** Columns among a scan's `namesakes`, in which those stay. */
  spare: z.array(z.string()).default([]),
});
export type Choices = z.infer<typeof Choices>;

export const Scrubbed = CapturedState.extend({
  replaced: z.array(Found.omit({ values: true })),
  unsearched: z.array(Unsearched),
});
export type Scrubbed = z.infer<typeof Scrubbed>;

export const describeOriginals = (version: string): string =>
  `${version} still holds the originals until it is deleted, the trash is emptied and its content is collected. After that, git's history still does, if it was ever committed. Revoke any secret that was found.`;
