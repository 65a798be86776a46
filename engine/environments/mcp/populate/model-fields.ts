import { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import type { Fill } from '#shared/persona.ts';
import type { Fields } from '#shared/records.ts';
import { shorten, withoutThoughts } from '../../../agents/messages.ts';
import type { Model } from '../../../agents/model/model.ts';
import { askAbout } from '../../../agents/transcript.ts';
import { sha256 } from '../../../support/hash.ts';
import type { Job } from '../../../support/job.ts';
import { ifJson } from '../../../support/json.ts';
import { readAsset } from '../../assets.ts';
import { type Slot, type TreeMaker, Unwritten } from './tree-maker.ts';

type ByModel = Extract<Fill, { by: 'model' }>;

const BATCH = 25;

/** Has a model write one field of a type's entities, unless `noted` is its reply to the very same question. */
export async function writeField(
  maker: TreeMaker,
  [type, field]: [string, string],
  noted: ByModel,
  modelOf: () => Promise<Model>,
  job: Job,
): Promise<Required<Pick<ByModel, 'values' | 'asked'>>> {
  const entities = maker
    .slotsOf(type)
    .filter(({ given }) => !Object.hasOwn(given, field))
    .map((slot) => ({
      ...knownOf(maker, slot),
      ...(slot.parent?.parent && { in: knownOf(maker, slot.parent) }),
    }));
  const question = { user: knownOf(maker, maker.user), type, field, wanted: noted.prompt };
  const asked = sha256(JSON.stringify([question, entities])).slice(0, 12);
  if (noted.asked === asked && noted.values?.length === entities.length)
    return { values: noted.values, asked };

  const values: unknown[] = [];
  for (let done = 0; done < entities.length; done += BATCH) {
    job.report({ message: `Asking for each ${type}'s ${field}`, done, total: entities.length });
    const [model, batch] = [await modelOf(), entities.slice(done, done + BATCH)];
    const record = JSON.stringify({ ...question, earlier: values.slice(-BATCH), entities: batch });
    const request = askAbout(record, readAsset('mcp', 'persona/field.md'));
    const { reply } = await model.complete(request, { signal: job.signal, report: () => {} });
    const said = model.redact(withoutThoughts(reply.text));
    const list = ifJson(said.slice(said.indexOf('['), said.lastIndexOf(']') + 1), z.array(z.unknown()));
    if (list?.length !== batch.length)
      throw new TaskwrightError(
        'broken',
        `"${model.name}" did not give a list of ${batch.length} values for ${type}.${field}, so nothing was stored. Try again. It said: ${shorten(said.trim(), 200) || 'nothing'}`,
      );
    values.push(...list);
  }
  return { values, asked };
}

/** The fields that do not wait for a model. A reference is its target's title. */
function knownOf(maker: TreeMaker, slot: Slot): Fields {
  const { references, key, title } = slot.type;
  const titleOf = (target: string, id: unknown): unknown => {
    const found = maker.slotsOf(target).find((each) => maker.idOf(each) === id);
    return found && maker.valueOf(found, found.type.title);
  };
  return Object.fromEntries(
    maker.fieldsOf(slot).flatMap((name) => {
      try {
        if (name === key && name !== title) return [];
        const [value, target] = [maker.valueOf(slot, name), references[name]];
        return [[name, target ? [value ?? []].flat().map((id) => titleOf(target, id)) : value]];
      } catch (error) {
        if (error instanceof Unwritten) return [];
        throw error;
      }
    }),
  );
}
