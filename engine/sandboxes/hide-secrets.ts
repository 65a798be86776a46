import { escapePattern } from '../support/patterns.ts';

/** A shorter one would be found in ordinary words. */
const SHORTEST = 4;

export type Hide = <T>(value: T) => T;

/** Writes each secret as `${NAME}`, in any text within a value, also where it is escaped. */
export function hiding(secrets: Record<string, string> = {}): Hide {
  const names = new Map<string, string>();
  for (const [name, secret] of Object.entries(secrets)) {
    if (secret.length < SHORTEST) continue;
    const escaped = JSON.stringify(secret).slice(1, -1);
    const encoded = Buffer.from(secret).toString('base64');
    for (const form of [secret, secret.trim(), escaped, encodeURIComponent(secret), encoded])
      if (form) names.set(form, `\${${name}}`);
  }
  if (names.size === 0) return (value) => value;
  const forms = [...names.keys()].sort((a, b) => b.length - a.length);
  const any = new RegExp(forms.map(escapePattern).join('|'), 'g');
  const hide = (value: unknown): unknown => {
    if (typeof value === 'string') return value.replace(any, (form) => names.get(form) ?? '');
    if (Array.isArray(value)) return value.map(hide);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [hide(key), hide(item)]));
  };
  return hide as Hide;
}
