import { existsSync } from 'node:fs';
import { userPath } from '../../../support/paths.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import { captureFile } from './file-source.ts';

export async function captureSource(source: string, context: CaptureContext): Promise<Capture> {
  const path = userPath(source);
  const [, file = path, database] = (!existsSync(path) && /^(.+)#([^/]+)$/.exec(path)) || [];
  return await captureFile(file, database, context);
}
