import { z } from 'zod';
import { WAIVERS_FILE } from '#shared/task.ts';
import { Waiver } from '#shared/waiver.ts';
import { readYaml } from '../support/yaml.ts';

export function parseWaivers(text: string | undefined): Waiver[] {
  return readYaml(text ?? '', WAIVERS_FILE, z.array(Waiver).nullable()) ?? [];
}
