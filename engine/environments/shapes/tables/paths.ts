/** Holds what lies in no schema, such as roles and extensions. */
export const OUTSIDE = '(database)';

const GROUPS: Record<string, string> = {
  acl: 'grants',
  'check constraint': 'constraints',
  'default acl': 'grants',
  'fk constraint': 'foreign keys',
  index: 'indexes',
  'index attach': 'partitions',
  policy: 'policies',
  'row security': 'row security',
  'sequence owned by': 'sequence owners',
  statistics: 'statistics',
  'table attach': 'partitions',
};

const segment = (name: string): string => name.replaceAll('%', '%25').replaceAll('/', '%2F');

/** Such as `public/tables/Album`, `public/indexes/by_name` or `(database)/roles/analyst`. */
export function pathOf(kind: string, schema: string | undefined, name: string): string {
  return [schema ?? OUTSIDE, GROUPS[kind] ?? `${kind}s`, name].map(segment).join('/');
}
