import { exportTasks } from '../../exchange/export.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

export const exchange = {
  export: os.exchange.export.handler(
    job((input, { engine, job }) => exportTasks(input, engine.workspace, job)),
  ),
};
