import { os } from '../implementer.ts';

const unbuilt = (): never => {
  throw new Error('Not built yet.');
};

export const draft = {
  create: os.draft.create.handler(unbuilt),
  isOwn: os.draft.isOwn.handler(unbuilt),
  apply: os.draft.apply.handler(unbuilt),
};
