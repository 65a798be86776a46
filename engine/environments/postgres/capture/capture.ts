import { existsSync } from 'node:fs';
import { CONTAINER_SCHEME } from '#shared/container.ts';
import { userPath } from '../../../support/paths.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import { isAddress, parseAddress } from '../remote/address.ts';
import { captureContainer } from './container-source.ts';
import { captureFile } from './file-source.ts';
import { captureScript } from './script-source.ts';
import { captureUrl } from './url-source.ts';

export async function captureSource(source: string, context: CaptureContext): Promise<Capture> {
  if (isAddress(source)) return await captureUrl(parseAddress(source), context);
  if (source.startsWith(CONTAINER_SCHEME)) return await captureContainer(source, context);
  const path = userPath(source);
  if (/\.py$/i.test(path)) return await captureScript(path, context);
  const [, file = path, database] = (!existsSync(path) && /^(.+)#([^/]+)$/.exec(path)) || [];
  return await captureFile(file, database, context);
}
