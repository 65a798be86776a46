import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { at, read } from './project.mjs';

/**
 * `npm install --global GIT-URL` links the package's folder to its temporary clone, unpacks through
 * that link, and deletes the clone: it reports success and leaves nothing (npm/cli#6984). So the link
 * gives way to an empty folder. Whatever npm had put there before is lost too, which is why
 * `dependencies` are bundled.
 * @returns {void}
 */
export function unlinkTemporaryClone() {
  const clone = realpathSync(at('.'));
  const prefix = process.env.npm_config_global_prefix;
  // A checkout that its user linked stays linked.
  if (!prefix || !/[\\/]_cacache[\\/]tmp[\\/]/.test(clone)) return;
  const { name } = JSON.parse(read('package.json') ?? '{}');
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!existsSync(link) || realpathSync(link) !== clone) return;
  unlinkSync(link);
  mkdirSync(link);
}
