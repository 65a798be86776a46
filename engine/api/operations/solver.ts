import { os } from '../implementer.ts';

const unbuilt = (): never => {
  throw new Error('Not built yet.');
};

export const solver = {
  begin: os.solver.begin.handler(unbuilt),
  call: os.solver.call.handler(unbuilt),
  finish: os.solver.finish.handler(unbuilt),
};
