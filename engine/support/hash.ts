import { hash } from 'node:crypto';

export const sha256 = (content: Uint8Array | string): string => hash('sha256', content, 'hex');
