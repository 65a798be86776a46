import { quoteName } from '../../../environments/shapes/tables/sql.ts';
import { attempt, type TableMutator } from './attempt.ts';
import { describeFeature, watchFeatures } from './catalog.ts';
import { SCHEMA } from './places.ts';

export const spoilRoutine: TableMutator = {
  cause: 'routine-wrong',
  when: 'a function or a trigger does not do its work',

  *mutate(scene, draw) {
    for (const feature of draw.varied(scene.asked('function', 'trigger'), ({ kind }) => kind)) {
      const { kind, holder, name, make, drop } = feature;
      const [subject, watch] = [describeFeature(feature), watchFeatures(feature)];
      if (kind === 'function') {
        yield attempt(SCHEMA, `${subject} does nothing.`, hollow(make), watch);
        continue;
      }
      yield attempt(
        SCHEMA,
        `${subject} is disabled.`,
        `ALTER TABLE ${holder} DISABLE TRIGGER ${quoteName(name)}`,
        watch,
      );
      const [last, event] = / OR (UPDATE|DELETE)(?= ON )/.exec(make) ?? [];
      if (last && scene.phrasing.says(new RegExp(`\\b${event?.slice(0, -1)}`, 'i')))
        yield attempt(SCHEMA, `${subject} misses each ${event}.`, [drop, make.replace(last, '')], watch);
    }
  },
};

/** The same signature, as `pg_get_functiondef` words it, over a body that does nothing. */
function hollow(definition: string): string {
  const [head = ''] = definition.split(/\n LANGUAGE /);
  const body = /RETURNS trigger/.test(head)
    ? 'RETURN coalesce(NEW, OLD);'
    : /^CREATE OR REPLACE PROCEDURE|RETURNS (void|SETOF|TABLE|event_trigger)|[( ](IN)?OUT /.test(head)
      ? 'RETURN;'
      : 'RETURN NULL;';
  return `${head.replace(/\s+/g, ' ')} LANGUAGE plpgsql AS 'BEGIN ${body} END'`;
}
