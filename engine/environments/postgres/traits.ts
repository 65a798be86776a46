import type { Traits } from '#shared/environment.ts';

const address = { example: 'postgresql://user:password@host/database', mark: '^postgres(ql)?://' };

export const traits: Traits = {
  label: 'PostgreSQL',
  item: 'object',
  sources: [
    {
      label: 'Dump',
      description:
        "A .sql or .sql.gz file, an archive of pg_dump, or MCPMark's prepare_environment.py. It runs in a private cluster.",
      pick: 'dump',
      mark: '\\.(sql(\\.gz)?|dump|backup|pgdump|py)"?$',
    },
    {
      label: 'Live database',
      description: 'It is only read, in one consistent snapshot. The password is not stored or shown again.',
      ...address,
    },
    {
      label: 'Container',
      description: 'A Docker or Podman container that runs PostgreSQL. Its own pg_dump reads the database.',
      pick: 'container database',
      example: 'docker:db/shop',
      mark: '^docker:(?=[^:/]+/)',
    },
  ],
  destinations: [
    {
      label: 'SQL file',
      description: 'A new .sql file, which psql can run.',
      pick: 'folder',
      file: 'database.sql',
    },
    { label: 'Live database', description: 'It must be empty. The password is not stored.', ...address },
  ],
  editable: false,
  console: { tool: 'execute_sql', argument: 'sql', language: 'pgsql' },
};
