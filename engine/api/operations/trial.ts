import { os } from '../implementer.ts';

const unbuilt = (): never => {
  throw new Error('Not built yet.');
};

export const trial = {
  run: os.trial.run.handler(unbuilt),
  resume: os.trial.resume.handler(unbuilt),
  abandon: os.trial.abandon.handler(unbuilt),
  overview: os.trial.overview.handler(unbuilt),
  show: os.trial.show.handler(unbuilt),
  brief: os.trial.brief.handler(unbuilt),
  regrade: os.trial.regrade.handler(unbuilt),
  label: os.trial.label.handler(unbuilt),
  labelFailures: os.trial.labelFailures.handler(unbuilt),
  keep: os.trial.keep.handler(unbuilt),
  remove: os.trial.remove.handler(unbuilt),
};
