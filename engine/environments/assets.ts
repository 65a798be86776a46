import { existsSync } from 'node:fs';
import { packagePath, readFilled, readTemplate } from '../support/package.ts';

/** An environment's prompts, Python and SQL lie in its `assets/`, which the package ships as it is. */
export const assetPath = (kind: string, name: string): string =>
  packagePath('engine/environments', kind, 'assets', name);

export const readAsset = (kind: string, name: string, values?: Record<string, string>): string =>
  readFilled(assetPath(kind, name), values);

/** A module that verifiers are made from: the environment's own, or else a shared one. */
export const readVerifierModule = (kind: string, file: string): string =>
  existsSync(assetPath(kind, file)) ? readAsset(kind, file) : readTemplate(`verifiers/${file}`);
