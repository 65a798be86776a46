import type { SettingsView } from '#shared/settings.ts';
import type { Engine } from '../../engine.ts';
import { MODEL_KEY } from '../../settings/secrets.ts';
import { os } from '../implementer.ts';

export const settings = {
  get: os.settings.get.handler(({ context }) => view(context.engine)),

  save: os.settings.save.handler(({ input, context: { engine } }) => {
    engine.config.save(input);
    engine.events.send({ type: 'settings' });
    return view(engine);
  }),

  setKey: os.settings.setKey.handler(async ({ input, context: { engine } }) => {
    await engine.secrets.set(MODEL_KEY, input.key);
    engine.events.send({ type: 'settings' });
    return view(engine);
  }),
};

async function view({ config, secrets }: Engine): Promise<SettingsView> {
  return {
    saved: config.saved(),
    effective: config.effective(),
    keySource: (await secrets.get(MODEL_KEY)).source,
  };
}
